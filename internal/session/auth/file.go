package auth

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"assay/internal/config"
	"assay/internal/secret"
	"assay/internal/yamlfile"
)

// document is an auth file in the Web Fuzzing Commons format.
type document struct {
	Schema        string       `yaml:"$schema"`
	SchemaVersion string       `yaml:"schemaVersion"`
	Users         []*yaml.Node `yaml:"auth"`
	Template      *yaml.Node   `yaml:"authTemplate"`
	// Configs holds the settings of other tools.
	Configs *yaml.Node `yaml:"configs"`
}

// entry is one user of an auth file.
type entry struct {
	User `yaml:",inline"`
	// RequireMockHandling concerns only fuzzers that run inside the API's process.
	RequireMockHandling bool `yaml:"requireMockHandling"`
	ClientCertificate   *struct {
		CertFile string `yaml:"certFile"`
		KeyFile  string `yaml:"keyFile"`
	} `yaml:"clientCertificate"`
}

// ReadFile reads an auth file. lookupEnv serves its ${NAME} references.
func ReadFile(path string, lookupEnv func(string) (string, bool)) ([]User, error) {
	data, err := yamlfile.ReadText(path)
	if err != nil {
		return nil, fmt.Errorf("auth file: %w", err)
	}
	return reader{lookupEnv: lookupEnv, dir: filepath.Dir(path)}.read(path, data)
}

// Parse reads an auth file that came from elsewhere, such as an upload. It may
// refer to no file and no variable of this machine.
func Parse(name string, data []byte) ([]User, error) { return reader{}.read(name, data) }

type reader struct {
	file      *yamlfile.File
	lookupEnv func(string) (string, bool)
	// dir is where the file's paths start. It is empty if there may be none.
	dir string
}

func (r reader) read(name string, data []byte) (users []User, err error) {
	if r.file, err = yamlfile.Parse(name, data); err == nil {
		users, err = r.users()
	}
	if placed, ok := errors.AsType[*yamlfile.Error](err); ok {
		// The line that the error would show, and a value that it found, may be a password.
		message, _, _ := strings.Cut(placed.Message, `, found "`)
		message, _ = secret.Scrub(message)
		return nil, fmt.Errorf("%s: %s", placed.Position, message)
	}
	return users, err
}

func (r reader) users() ([]User, error) {
	var doc document
	if err := r.file.Decode(r.file.Root, &doc); err != nil {
		return nil, err
	}
	if len(doc.Users) == 0 {
		return nil, r.file.Errorf(r.file.Root, `there is no user; list them under "auth:", each with a name and fixedHeaders or loginEndpointAuth`)
	}
	expanded := map[*yaml.Node]bool{}
	var users []User
	for _, node := range doc.Users {
		var e entry
		for _, layer := range []*yaml.Node{doc.Template, node} {
			if err := r.expand(layer, "", expanded); err != nil {
				return nil, err
			}
			if err := r.file.Decode(layer, &e); err != nil {
				return nil, err
			}
		}
		if err := r.complete(&e, users); err != nil {
			return nil, r.file.Errorf(locate(err, node, doc.Template), "user %d: %v", len(users)+1, err)
		}
		users = append(users, e.User)
	}
	return users, nil
}

// complete checks an entry, and reads the files that it names.
func (r reader) complete(e *entry, earlier []User) (err error) {
	switch files := e.ClientCertificate; {
	case files != nil && r.dir == "":
		return at("clientCertificate", errors.New("an uploaded auth file cannot name files"))
	case files != nil:
		if e.Certificate, err = ReadCertificate(r.path(files.CertFile), r.path(files.KeyFile)); err != nil {
			return at("clientCertificate", err)
		}
	}
	switch {
	case e.Name == "":
		return errors.New(`"name" is missing`)
	case slices.ContainsFunc(earlier, func(u User) bool { return u.Name == e.Name }):
		return at("name", fmt.Errorf("%q is taken by an earlier user", e.Name))
	case !e.renewable() && e.Token == "" && e.Certificate == nil && len(e.FixedHeaders)+len(e.FixedQuery) == 0:
		return errors.New("there are no credentials; add fixedHeaders, loginEndpointAuth, oauth2, token or clientCertificate")
	}
	return e.check()
}

func (r reader) path(name string) string {
	if name == "" || filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(r.dir, name)
}

// locate finds the node that an error is about, in the user or the template.
func locate(err error, user, template *yaml.Node) *yaml.Node {
	best, bestDepth := user, 0
	for _, node := range []*yaml.Node{user, template} {
		for depth, key := range keysOf(err) {
			if node = yamlfile.Get(node, key); node != nil && depth >= bestDepth {
				best, bestDepth = node, depth+1
			}
		}
	}
	return best
}

// expand replaces ${NAME} in the values under a node. A value stays a value: it
// is escaped where it lands in a raw payload.
func (r reader) expand(n *yaml.Node, key string, done map[*yaml.Node]bool) error {
	if n == nil || done[n] {
		return nil
	}
	done[n] = true
	for i, child := range n.Content {
		if n.Kind == yaml.MappingNode {
			if i%2 == 0 {
				continue
			}
			key = n.Content[i-1].Value
		}
		if err := r.expand(child, key, done); err != nil {
			return err
		}
	}
	return r.substitute(n, key == "payloadRaw")
}

func (r reader) substitute(n *yaml.Node, isPayload bool) (err error) {
	var escape func(string) string
	if written := n.Value; isPayload && (!strings.HasPrefix(written, "${") || strings.Index(written, "}") < len(written)-1) {
		escape = func(value string) string { return escapeIn(written, value) }
	}
	named := ""
	n.Value, err = config.Substitute(n.Value, func(name string) string {
		if r.lookupEnv == nil {
			named = cmp.Or(named, name)
			return ""
		}
		value, _ := r.lookupEnv(name)
		return strings.TrimRight(value, "\r\n")
	}, escape)
	switch {
	case named != "":
		return r.file.Errorf(n, "a variable cannot be used here; write the value of ${%s} itself", named)
	case err != nil:
		return r.file.Errorf(n, "%v", err)
	}
	return nil
}
