package ssh

import (
	"cmp"
	"crypto/ed25519"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"slices"
	"strings"

	"golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/knownhosts"
)

// hostCheck returns the check of the host's key, and the algorithms to ask for.
// A host has keys of several types, and must be asked for one that is known:
// any other would look like a changed key.
func (c config) hostCheck(address string) (ssh.HostKeyCallback, []string, error) {
	if c.HostKey != "" {
		return pinned(strings.TrimSpace(c.HostKey))
	}
	file := expand(cmp.Or(c.KnownHosts, "~/.ssh/known_hosts"))
	known, err := knownhosts.New(file)
	if errors.Is(err, fs.ErrNotExist) && c.KnownHosts == "" {
		known, err = knownhosts.New()
	}
	if err != nil {
		return nil, nil, fmt.Errorf("read the known hosts: %w", err)
	}
	check := func(host string, remote net.Addr, key ssh.PublicKey) error {
		err := known(host, remote, key)
		unmatched, ok := errors.AsType[*knownhosts.KeyError](err)
		switch {
		case !ok:
			return err
		case len(unmatched.Want) == 0:
			return fmt.Errorf("the host is not in %s: if its fingerprint should be %s, put that in ASSAY_PLUGIN_CLI_HOST_KEY", file, ssh.FingerprintSHA256(key))
		}
		return fmt.Errorf("the host's key has changed: it shows %s, which is not the key at %s:%d", ssh.FingerprintSHA256(key), file, unmatched.Want[0].Line)
	}
	return check, preferring(knownKeys(known, address)...), nil
}

// knownKeys lists the keys on file for address. The library tells them only in its refusal of another.
func knownKeys(known ssh.HostKeyCallback, address string) []ssh.PublicKey {
	other, err := ssh.NewPublicKey(make(ed25519.PublicKey, ed25519.PublicKeySize))
	if err != nil {
		return nil
	}
	var keys []ssh.PublicKey
	if refusal, ok := errors.AsType[*knownhosts.KeyError](known(address, &net.TCPAddr{}, other)); ok {
		for _, want := range refusal.Want {
			keys = append(keys, want.Key)
		}
	}
	return keys
}

// pinned accepts one key, given as a fingerprint or as a line of a .pub file.
func pinned(setting string) (ssh.HostKeyCallback, []string, error) {
	fingerprint, algorithms := setting, preferring()
	if !strings.HasPrefix(setting, "SHA256:") {
		key, _, _, _, err := ssh.ParseAuthorizedKey([]byte(setting))
		if err != nil {
			return nil, nil, errors.New(`host_key must be a fingerprint ("SHA256:...") or a public key ("ssh-ed25519 AAAA...")`)
		}
		fingerprint, algorithms = ssh.FingerprintSHA256(key), preferring(key)
	}
	return func(_ string, _ net.Addr, key ssh.PublicKey) error {
		if shown := ssh.FingerprintSHA256(key); shown != fingerprint {
			return fmt.Errorf("the host's %s key is %s, not the %s in host_key", key.Type(), shown, fingerprint)
		}
		return nil
	}, algorithms, nil
}

// preferring lists the algorithms with those of the given keys first, and then
// Ed25519, whose fingerprint is the one that the ssh command shows.
func preferring(keys ...ssh.PublicKey) []string {
	var algorithms []string
	for _, key := range keys {
		if key.Type() == ssh.KeyAlgoRSA {
			algorithms = append(algorithms, ssh.KeyAlgoRSASHA512, ssh.KeyAlgoRSASHA256)
		} else {
			algorithms = append(algorithms, key.Type())
		}
	}
	return slices.Concat(algorithms, []string{ssh.KeyAlgoED25519}, ssh.SupportedAlgorithms().HostKeys)
}
