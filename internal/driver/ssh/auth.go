package ssh

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/agent"
)

// authMethods offers the credentials that are set, or else what the ssh command would try.
func (c config) authMethods(ctx context.Context) ([]ssh.AuthMethod, error) {
	signers, err := c.signers(ctx)
	if err != nil {
		return nil, err
	}
	var methods []ssh.AuthMethod
	if len(signers) > 0 {
		methods = append(methods, ssh.PublicKeys(signers...))
	}
	if c.Password != "" {
		methods = append(methods, ssh.Password(c.Password), ssh.KeyboardInteractive(c.answer))
	}
	if len(methods) == 0 {
		return nil, errors.New("no credentials: set ASSAY_PLUGIN_CLI_KEY or _PASSWORD, or add a key to an SSH agent")
	}
	return methods, nil
}

func (c config) signers(ctx context.Context) ([]ssh.Signer, error) {
	var signers []ssh.Signer
	if c.Key != "" {
		signer, err := c.readKey(c.Key)
		if err != nil {
			return nil, err
		}
		signers = append(signers, signer)
	}
	if c.Agent != "" {
		held, err := agentKeys(ctx, expand(c.Agent))
		if err != nil {
			return nil, fmt.Errorf("the agent: %w", err)
		}
		signers = append(signers, held...)
	}
	if cmp.Or(c.Key, c.Agent, c.Password) != "" {
		return signers, nil
	}
	signers, _ = agentKeys(ctx, os.Getenv("SSH_AUTH_SOCK")) // there need not be one
	for _, name := range []string{"id_ed25519", "id_ecdsa", "id_rsa"} {
		if signer, err := c.readKey("~/.ssh/" + name); err == nil {
			signers = append(signers, signer)
		}
	}
	return signers, nil
}

func (c config) readKey(path string) (ssh.Signer, error) {
	pem := []byte(path) // CI systems hand out a key's text more readily than a file
	if strings.Contains(path, "PRIVATE KEY-----") {
		path = "given as text"
	} else {
		var err error
		if pem, err = os.ReadFile(expand(path)); err != nil {
			return nil, fmt.Errorf("read the key: %w", err)
		}
	}
	signer, err := ssh.ParsePrivateKey(pem)
	if _, locked := errors.AsType[*ssh.PassphraseMissingError](err); locked {
		if c.Passphrase == "" {
			return nil, fmt.Errorf("the key %s is locked: set ASSAY_PLUGIN_CLI_PASSPHRASE", path)
		}
		signer, err = ssh.ParsePrivateKeyWithPassphrase(pem, []byte(c.Passphrase))
	}
	if err != nil {
		return nil, fmt.Errorf("the key %s is not a private key that can be read: %w", path, err)
	}
	return signer, nil
}

// agentKeys returns the keys of the agent at socket. They can sign until ctx ends.
func agentKeys(ctx context.Context, socket string) ([]ssh.Signer, error) {
	conn, err := new(net.Dialer).DialContext(ctx, "unix", socket)
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, func() { conn.Close() })
	return agent.NewClient(conn).Signers()
}

// answer gives the password to a server that asks for it in a dialogue, as PAM does.
func (c config) answer(_, _ string, questions []string, echoed []bool) ([]string, error) {
	answers := make([]string, len(questions))
	for i := range answers {
		if !echoed[i] {
			answers[i] = c.Password
		}
	}
	return answers, nil
}

// expand replaces a leading "~/", which no shell does for a value in a file.
func expand(path string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	return path
}
