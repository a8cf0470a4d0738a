package kubernetes

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

type user struct {
	Token     string
	TokenFile string `yaml:"tokenFile"`
	CertFile  string `yaml:"client-certificate"`
	CertData  string `yaml:"client-certificate-data"`
	KeyFile   string `yaml:"client-key"`
	KeyData   string `yaml:"client-key-data"`
	// Exec is a program that prints credentials, as cloud providers have.
	Exec *struct {
		APIVersion string `yaml:"apiVersion"`
		Command    string
		Args       []string
		Env        []struct{ Name, Value string }
	}
	AuthProvider any `yaml:"auth-provider"`
	As           string
	AsGroups     []string `yaml:"as-groups"`
}

// credentials have the form in which an exec plugin prints them.
type credentials struct {
	Token, ClientCertificateData, ClientKeyData string
	ExpirationTimestamp                         time.Time
}

// login gets a user's credentials, and again before they expire.
type login struct {
	entry

	mu   sync.Mutex
	held credentials
}

// renewEvery is for credentials that do not say when they expire, such as a token file that is rotated.
const renewEvery = time.Minute

func (l *login) sign(req *http.Request) error {
	c, err := l.current(req.Context())
	if c.Token != "" {
		req.Header.Set("Authorization", "Bearer "+c.Token)
	}
	if l.User.As != "" {
		req.Header["Impersonate-User"], req.Header["Impersonate-Group"] = []string{l.User.As}, l.User.AsGroups
	}
	return err
}

func (l *login) certificate(info *tls.CertificateRequestInfo) (*tls.Certificate, error) {
	c, err := l.current(info.Context())
	if err != nil || c.ClientCertificateData == "" {
		return new(tls.Certificate), err
	}
	pair, err := tls.X509KeyPair([]byte(c.ClientCertificateData), []byte(c.ClientKeyData))
	return &pair, err
}

func (l *login) current(ctx context.Context) (credentials, error) {
	const margin = 10 * time.Second
	l.mu.Lock()
	defer l.mu.Unlock()
	if time.Until(l.held.ExpirationTimestamp) > margin {
		return l.held, nil
	}
	fresh, err := l.fetch(ctx)
	if err != nil {
		return fresh, fmt.Errorf("the user %q of the kubeconfig: %w", l.Name, err)
	}
	if fresh.ExpirationTimestamp.IsZero() {
		fresh.ExpirationTimestamp = time.Now().Add(renewEvery)
	}
	l.held = fresh
	return fresh, nil
}

// forget drops credentials that the cluster has refused, so that the next request, such as an undo, gets new ones.
func (l *login) forget() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.held = credentials{}
}

func (l *login) fetch(ctx context.Context) (credentials, error) {
	u := l.User
	if u.AuthProvider != nil && u.Exec == nil {
		return credentials{}, errors.New("auth-provider is not supported; use its exec plugin")
	}
	token, tokenErr := l.content("", u.TokenFile)
	cert, certErr := l.content(u.CertData, u.CertFile)
	key, keyErr := l.content(u.KeyData, u.KeyFile)
	c := credentials{Token: cmp.Or(strings.TrimSpace(string(token)), u.Token), ClientCertificateData: string(cert), ClientKeyData: string(key)}
	// As in kubectl, credentials that are written down beat a plugin's.
	if err := cmp.Or(tokenErr, certErr, keyErr); err != nil || u.Exec == nil || c != (credentials{}) {
		return c, err
	}
	return l.execute(ctx)
}

func (l *login) execute(ctx context.Context) (credentials, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	e := l.User.Exec
	program := e.Command
	if filepath.Base(program) != program {
		program = l.path(program)
	}
	cmd := exec.CommandContext(ctx, program, e.Args...)
	cmd.Env = append(os.Environ(), fmt.Sprintf(`KUBERNETES_EXEC_INFO={"kind":"ExecCredential","apiVersion":%q,"spec":{"interactive":false}}`, e.APIVersion))
	for _, variable := range e.Env {
		cmd.Env = append(cmd.Env, variable.Name+"="+variable.Value)
	}
	var complaint bytes.Buffer
	cmd.Stderr, cmd.WaitDelay = &complaint, time.Second
	output, err := cmd.Output()
	if err != nil {
		return credentials{}, fmt.Errorf("%s failed (%w): %.300s", e.Command, err, bytes.TrimSpace(complaint.Bytes()))
	}
	var printed struct{ Status credentials }
	if json.Unmarshal(output, &printed) != nil || printed.Status.Token+printed.Status.ClientCertificateData == "" {
		return credentials{}, fmt.Errorf("%s printed no credentials", e.Command)
	}
	return printed.Status, nil
}
