package kubernetes

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
)

// cluster is one context of a kubeconfig.
type cluster struct {
	context, server, defaultNamespace string
	client                            *http.Client
	login                             *login
}

// namespace is all that a fault can reach.
type namespace struct {
	*cluster
	name, image string
}

func (c *cluster) namespace(name string) *namespace {
	return &namespace{cluster: c, name: cmp.Or(name, c.defaultNamespace)}
}

// resource is a kind of object, or with Sub a part of one.
type resource struct {
	API    string `json:"api"`
	Plural string `json:"plural"`
	Sub    string `json:"sub,omitempty"`
}

// fields is a JSON object.
type fields = map[string]any

type metadata struct {
	Name, UID         string
	DeletionTimestamp string
	OwnerReferences   []struct{ Controller bool }
}

var errNotFound = errors.New("not found")

// call acts on one object, or with no name on the collection.
func (ns *namespace) call(ctx context.Context, method string, r resource, name string, body fields, into any) error {
	if name == "." || name == ".." {
		return fmt.Errorf("%q is not a name", name)
	}
	return ns.send(ctx, method, strings.TrimRight(ns.path(r)+"/"+url.PathEscape(name)+"/"+r.Sub, "/"), body, into)
}

func (ns *namespace) path(r resource) string {
	return "/" + r.API + "/namespaces/" + url.PathEscape(ns.name) + "/" + r.Plural
}

func list[T any](ctx context.Context, ns *namespace, r resource, selector string) ([]T, error) {
	var answer struct{ Items []T }
	err := ns.send(ctx, http.MethodGet, ns.path(r)+"?labelSelector="+url.QueryEscape(selector), nil, &answer)
	return answer.Items, err
}

func (c *cluster) send(ctx context.Context, method, path string, body fields, into any) error {
	var encoded bytes.Buffer
	if body != nil {
		if err := json.NewEncoder(&encoded).Encode(body); err != nil {
			return err
		}
	}
	req, err := http.NewRequestWithContext(ctx, method, c.server+path, &encoded)
	if err != nil {
		return err
	}
	if req.Header.Set("Content-Type", "application/json"); method == http.MethodPatch {
		req.Header.Set("Content-Type", "application/merge-patch+json")
	}
	req.Header.Set("User-Agent", "assay")
	if err := c.login.sign(req); err != nil {
		return err
	}
	resp, err := c.client.Do(req)
	if err != nil {
		return fmt.Errorf("the cluster does not answer: %w", errors.Unwrap(err))
	}
	defer resp.Body.Close()
	if resp.StatusCode == http.StatusUnauthorized {
		c.login.forget()
	}
	if resp.StatusCode >= http.StatusMultipleChoices {
		var status struct{ Message string }
		_ = json.NewDecoder(resp.Body).Decode(&status) // without a message, the code has to do
		return refusal{resp.StatusCode, cmp.Or(status.Message, resp.Status)}
	}
	if into == nil {
		_, err = io.Copy(io.Discard, resp.Body)
		return err
	}
	return json.NewDecoder(resp.Body).Decode(into)
}

type refusal struct {
	status  int
	message string
}

func (r refusal) Error() string { return "the cluster says: " + r.message }
func (r refusal) Is(target error) bool {
	return target == errNotFound && r.status == http.StatusNotFound
}
