package kubernetes

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"go.yaml.in/yaml/v4"

	"assay/internal/suggest"
	"assay/internal/yamlfile"
)

// kubeconfig is one file. Of several, the first to have a name or a current context wins.
type kubeconfig struct {
	Current                   string `yaml:"current-context"`
	Contexts, Clusters, Users []entry
}

// entry is a named context, cluster or user.
type entry struct {
	Name    string
	Context struct{ Cluster, User, Namespace string }
	Cluster server
	User    user
	// dir is the folder of its file, which relative paths start from.
	dir string
}

type server struct {
	URL      string `yaml:"server"`
	CAFile   string `yaml:"certificate-authority"`
	CAData   string `yaml:"certificate-authority-data"`
	Insecure bool   `yaml:"insecure-skip-tls-verify"`
	TLSName  string `yaml:"tls-server-name"`
	Proxy    string `yaml:"proxy-url"`
}

var errNoCluster = errors.New("there is no cluster to use: set KUBECONFIG, or choose a context with ASSAY_PLUGIN_KUBERNETES_CONTEXT")

// readKubeconfig merges a list of files, by default those of kubectl.
func readKubeconfig(paths string) (all kubeconfig, err error) {
	home, _ := os.UserHomeDir() // with none, there is no such file either
	for _, path := range filepath.SplitList(cmp.Or(paths, os.Getenv("KUBECONFIG"), filepath.Join(home, ".kube", "config"))) {
		text, err := yamlfile.ReadText(path)
		if errors.Is(err, fs.ErrNotExist) && paths == "" {
			continue
		}
		var one kubeconfig
		if err = cmp.Or(err, yaml.Unmarshal(text, &one)); err != nil {
			return all, fmt.Errorf("the kubeconfig %s cannot be read: %w", path, err)
		}
		for _, entries := range [][]entry{one.Contexts, one.Clusters, one.Users} {
			for i := range entries {
				entries[i].dir = filepath.Dir(path)
			}
		}
		all = kubeconfig{
			cmp.Or(all.Current, one.Current),
			append(all.Contexts, one.Contexts...), append(all.Clusters, one.Clusters...), append(all.Users, one.Users...),
		}
	}
	return all, nil
}

func find(entries []entry, kind, name string) (entry, error) {
	var names []string
	for _, e := range entries {
		if names = append(names, e.Name); e.Name == name {
			return e, nil
		}
	}
	return entry{}, fmt.Errorf("the kubeconfig has no %s %q; %s", kind, name, suggest.Hint(name, names))
}

// inCluster names the context of a process that runs in a pod and has no kubeconfig.
const inCluster = "in-cluster"

func podConfig() (config kubeconfig) {
	const dir = "/var/run/secrets/kubernetes.io/serviceaccount"
	host := os.Getenv("KUBERNETES_SERVICE_HOST")
	namespace, err := os.ReadFile(dir + "/namespace")
	if host == "" || err != nil {
		return config
	}
	e := entry{Name: inCluster, User: user{TokenFile: "token"}, dir: dir}
	e.Cluster = server{URL: "https://" + net.JoinHostPort(host, os.Getenv("KUBERNETES_SERVICE_PORT")), CAFile: "ca.crt"}
	e.Context.Cluster, e.Context.User, e.Context.Namespace = inCluster, inCluster, strings.TrimSpace(string(namespace))
	return kubeconfig{inCluster, []entry{e}, []entry{e}, []entry{e}}
}

// connect returns the way to a context, by default the current one. It sends nothing.
func connect(paths, name string) (*cluster, error) {
	config, err := readKubeconfig(paths)
	if err != nil {
		return nil, err
	}
	if config.Contexts == nil {
		config = podConfig()
	}
	if name = cmp.Or(name, config.Current); name == "" {
		return nil, errNoCluster
	}
	chosen, err := find(config.Contexts, "context", name)
	if err != nil {
		return nil, err
	}
	where, err := find(config.Clusters, "cluster", chosen.Context.Cluster)
	if err != nil {
		return nil, err
	}
	who, err := find(config.Users, "user", chosen.Context.User)
	if err != nil && chosen.Context.User != "" {
		return nil, err
	}
	login := &login{entry: who}
	transport, err := newTransport(where, login)
	if err != nil {
		return nil, fmt.Errorf("the cluster %q of the kubeconfig: %w", where.Name, err)
	}
	return &cluster{
		context: name, server: strings.TrimSuffix(where.Cluster.URL, "/"), defaultNamespace: cmp.Or(chosen.Context.Namespace, "default"), login: login,
		client: &http.Client{
			Transport: transport, Timeout: 10 * time.Second,
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		},
	}, nil
}

func newTransport(where entry, l *login) (*http.Transport, error) {
	s := where.Cluster
	t := &http.Transport{
		Proxy: http.ProxyFromEnvironment, ForceAttemptHTTP2: true, IdleConnTimeout: 30 * time.Second,
		TLSClientConfig: &tls.Config{ServerName: s.TLSName, InsecureSkipVerify: s.Insecure, GetClientCertificate: l.certificate},
	}
	if s.Proxy != "" {
		t.Proxy = func(*http.Request) (*url.URL, error) { return url.Parse(s.Proxy) }
	}
	roots, err := where.content(s.CAData, s.CAFile)
	if err != nil || roots == nil {
		return t, err
	}
	if t.TLSClientConfig.RootCAs = x509.NewCertPool(); !t.TLSClientConfig.RootCAs.AppendCertsFromPEM(roots) {
		return nil, errors.New("its certificate authority is not PEM")
	}
	return t, nil
}

// content returns what an entry gives either in base64 or as a file. It is nil for neither.
func (e entry) content(data, file string) ([]byte, error) {
	switch {
	case data != "":
		return base64.StdEncoding.DecodeString(data)
	case file != "":
		return os.ReadFile(e.path(file))
	}
	return nil, nil
}

func (e entry) path(file string) string {
	if filepath.IsAbs(file) {
		return file
	}
	absolute, _ := filepath.Abs(filepath.Join(e.dir, file)) // opening the empty path will tell
	return absolute
}
