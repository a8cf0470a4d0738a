package openapi

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strings"

	"assay/internal/catalog"
)

func (r *reader) rootServers() []string {
	servers := r.servers(r.root.get("servers"))
	switch {
	case r.swagger:
		servers = r.swaggerServers()
	case len(servers) == 0:
		servers = []string{r.absolute("/")}
	}
	return slices.DeleteFunc(servers, func(server string) bool { return server == "" })
}

func (r *reader) servers(list place) []string {
	var servers []string
	for server := range list.all {
		filled := catalog.Expand(strings.TrimSpace(server.text("url")), func(name string) string {
			variable := server.get("variables").get(name)
			if variable.has("default") {
				return variable.text("default")
			}
			return cmp.Or(variable.At("/enum/0").String(), "{"+name+"}")
		})
		servers = append(servers, r.absolute(cmp.Or(filled, "/")))
	}
	return servers
}

// ownServer is the base URL of an operation that is not served with the rest.
func (r *reader) ownServer(list place) string {
	own := r.servers(list)
	if len(own) == 0 || len(r.Servers) > 0 && slices.Contains(own, r.Servers[0]) {
		return ""
	}
	return own[0]
}

// adoptCommonServer serves a definition that names its server only on each operation.
func (r *reader) adoptCommonServer() {
	if len(r.Operations) == 0 {
		return
	}
	common := r.Operations[0].Server
	if common == "" || slices.ContainsFunc(r.Operations, func(op *catalog.Operation) bool { return op.Server != common }) {
		return
	}
	r.Servers = []string{common}
	for _, op := range r.Operations {
		op.Server = ""
	}
}

// absolute completes a server's address from the URL that the definition came
// from. Without one, a relative address stays a path. Credentials are dropped.
func (r *reader) absolute(server string) string {
	origin, rest := catalog.SplitServer(server)
	if strings.HasPrefix(origin, "{") && strings.HasSuffix(origin, "}") && !strings.Contains(origin, "//") {
		return r.absolute(cmp.Or(rest, "/")) // "{{baseUrl}}" stands for the origin
	}
	if !strings.Contains(origin, "//") && (strings.ContainsAny(strings.Trim(origin, "."), ".:") && !isVersion(origin) || origin == "localhost") {
		origin = "//" + origin // a host written without its scheme
	}
	base, err := url.Parse(r.root.doc.URI)
	fetched := err == nil && strings.HasPrefix(base.Scheme, "http")
	scheme, host, hasHost := strings.Cut(origin, "//")
	if !hasHost {
		if relative, err := url.Parse(server); err == nil && fetched {
			return strings.TrimRight(base.ResolveReference(relative).String(), "/")
		}
		return strings.TrimRight(path.Join("/", server), "/")
	}
	host = host[strings.LastIndex(host, "@")+1:]
	switch {
	case scheme != "":
	case fetched:
		scheme = base.Scheme + ":"
	default:
		scheme = catalog.DefaultScheme(host) + ":"
	}
	return strings.ToLower(scheme) + "//" + host + rest
}

// isVersion tells the relative path "v1.2" from a host name.
func isVersion(text string) bool {
	return strings.Count(text, ".") < 3 && strings.Trim(strings.TrimPrefix(text, "v"), "0123456789.") == ""
}
