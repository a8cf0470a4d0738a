package testprog

import (
	"context"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// Prometheus starts a server that scrapes nothing, and returns its URL.
func Prometheus(t testing.TB) string {
	t.Helper()
	data := t.TempDir()
	return "http://" + start(t, "prometheus", func(port string) []string {
		return []string{"--web.listen-address=127.0.0.1:" + port, "--config.file=" + os.DevNull, "--storage.tsdb.path=" + data}
	})
}

// Kubernetes starts etcd, an API server and the workload controllers, and returns
// a kubeconfig with the context "test". No container runs: a stand-in for the
// kubelet marks the pods that name a node as ready, and removes the deleted ones.
func Kubernetes(t testing.TB) (kubeconfig string) {
	t.Helper()
	dir, token := t.TempDir(), rand.Text()
	write := func(name, text string) string {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	encode := func(kind string, der []byte) string {
		return string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}))
	}
	// httptest has a certificate for 127.0.0.1, and a client that trusts it.
	lender := httptest.NewTLSServer(nil)
	lender.Close()
	cert := write("tls.crt", encode("CERTIFICATE", lender.Certificate().Raw))
	key := write("tls.key", encode("RSA PRIVATE KEY", x509.MarshalPKCS1PrivateKey(lender.TLS.Certificates[0].PrivateKey.(*rsa.PrivateKey))))

	etcd := "http://" + start(t, "etcd", func(port string) []string {
		url := "http://127.0.0.1:" + port
		return []string{"--data-dir", dir + "/etcd", "--listen-client-urls", url, "--advertise-client-urls", url, "--listen-peer-urls", "http://127.0.0.1:0"}
	})
	api := kubeAPI{client: lender.Client(), token: token}
	api.url = "https://" + start(t, "kube-apiserver", func(port string) []string {
		return []string{
			"--etcd-servers=" + etcd, "--watch-cache=false", // with the cache, this etcd makes some watches fail
			"--bind-address=127.0.0.1", "--advertise-address=127.0.0.1", "--secure-port=" + port, "--endpoint-reconciler-type=none",
			"--tls-cert-file=" + cert, "--tls-private-key-file=" + key, "--token-auth-file=" + write("tokens", token+",admin,1,system:masters\n"),
			"--service-account-issuer=test", "--service-account-key-file=" + key, "--service-account-signing-key-file=" + key,
			"--service-cluster-ip-range=127.1.0.0/16", "--disable-admission-plugins=ServiceAccount", "--authorization-mode=RBAC",
		}
	})
	for deadline := time.Now().Add(2 * time.Minute); api.call(t.Context(), http.MethodGet, "/readyz", "") == nil; time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the API server is not ready")
		}
	}
	kubeconfig = write("kubeconfig", fmt.Sprintf(`current-context: test
contexts: [{name: test, context: {cluster: test, user: admin}}]
clusters: [{name: test, cluster: {server: %q, certificate-authority: tls.crt}}]
users: [{name: admin, user: {token: %q}}]
`, api.url, token))
	controllers := exec.CommandContext(t.Context(), "kube-controller-manager",
		"--kubeconfig="+kubeconfig, "--secure-port=0", "--leader-elect=false", "--controllers=deployment,replicaset,statefulset")
	if err := controllers.Start(); err != nil {
		t.Fatalf("%v (.ci/programs installs it)", err)
	}
	t.Cleanup(func() { _ = controllers.Wait() })
	go api.playKubelet(t.Context())
	return kubeconfig
}

type kubeAPI struct {
	client     *http.Client
	url, token string
}

// call returns the body of a success, or nil.
func (k kubeAPI) call(ctx context.Context, method, path, body string) []byte {
	req, _ := http.NewRequestWithContext(ctx, method, k.url+path, strings.NewReader(body))
	if req.Header.Set("Authorization", "Bearer "+k.token); method == http.MethodPatch {
		req.Header.Set("Content-Type", "application/merge-patch+json")
	}
	resp, err := k.client.Do(req)
	if err != nil {
		return nil
	}
	defer resp.Body.Close()
	answer, err := io.ReadAll(resp.Body)
	if err != nil || resp.StatusCode != http.StatusOK {
		return nil
	}
	return answer
}

// playKubelet gives a pod one to two seconds to start. What fails is tried again in the next round.
func (k kubeAPI) playKubelet(ctx context.Context) {
	for ; ctx.Err() == nil; time.Sleep(200 * time.Millisecond) {
		var pods struct {
			Items []struct {
				Metadata struct {
					Name, Namespace                      string
					CreationTimestamp, DeletionTimestamp time.Time
				}
				Status struct{ Phase string }
			}
		}
		_ = json.Unmarshal(k.call(ctx, http.MethodGet, "/api/v1/pods?fieldSelector=spec.nodeName!=", ""), &pods)
		for _, pod := range pods.Items {
			m := pod.Metadata
			path := "/api/v1/namespaces/" + m.Namespace + "/pods/" + m.Name
			if !m.DeletionTimestamp.IsZero() {
				k.call(ctx, http.MethodDelete, path+"?gracePeriodSeconds=0", "")
			} else if pod.Status.Phase == "Pending" && time.Since(m.CreationTimestamp) > 2*time.Second {
				k.call(ctx, http.MethodPatch, path+"/status", `{"status": {"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]}}`)
			}
		}
	}
}
