package openapi

import (
	"cmp"
	"strconv"
	"strings"

	"assay/internal/catalog"
	"assay/internal/schema"
)

func (r *reader) responses(operation place) []*catalog.Response {
	produces := operation.get("produces").or(r.root.get("produces")).texts()
	var responses []*catalog.Response
	for entry := range r.follow(operation.get("responses")).all {
		status, ok := statusKey(entry.Key)
		if !ok {
			if !isExtension(entry.Key) {
				r.warn(entry, `the answer %q is left out: a status must be a code, a class such as 2XX, or "default"`, entry.Key)
			}
			continue
		}
		at := r.follow(entry)
		response := &catalog.Response{Status: status, Description: at.text("description"), Content: r.content(at.get("content"))}
		if len(response.Content) == 0 {
			response.Content = r.swaggerContent(at, produces)
		}
		for header := range r.follow(at.get("headers")).all {
			if !strings.EqualFold(header.Key, "Content-Type") {
				response.Headers = append(response.Headers, r.param(r.follow(header), header.Key, catalog.InHeader))
			}
		}
		for link := range at.get("links").or(at.get("x-links")).all {
			r.links = append(r.links, pendingLink{response, r.follow(link)})
		}
		responses = append(responses, response)
	}
	return responses
}

func statusKey(key string) (status string, ok bool) {
	if strings.EqualFold(key, "default") {
		return "default", true
	}
	status = strings.ToUpper(key)
	return status, len(status) == 3 && status[0] >= '1' && status[0] <= '9' &&
		(status[1:] == "XX" || strings.Trim(status[1:], "0123456789") == "")
}

// pendingLink waits until the operation that it leads to has been read.
type pendingLink struct {
	from *catalog.Response
	at   place
}

func (r *reader) connectLinks() {
	byID := map[string]*catalog.Operation{}
	for _, op := range r.Operations {
		if op.ID != "" && byID[op.ID] == nil {
			byID[op.ID] = op
		}
	}
	for _, link := range r.links {
		if link.at.Node == nil {
			continue
		}
		to := byID[link.at.text("operationId")]
		if ref := link.at.text("operationRef"); ref != "" {
			if doc, node, err := r.schemas.Resolve(link.at.doc, ref); err == nil {
				to = r.byNode[r.follow(place{doc, node}).Node]
			}
		}
		if to == nil {
			r.warn(link.at, "a link is left out, since it leads to no operation of this definition")
			continue
		}
		link.from.Links = append(link.from.Links, catalog.Link{To: to, Values: linkValues(link.at, to)})
	}
}

func linkValues(link place, to *catalog.Operation) map[string]string {
	values := map[string]string{}
	for param := range link.get("parameters").all {
		name := param.Key
		// A name may be qualified by its place, as in "path.id".
		if in, bare, ok := strings.Cut(name, "."); ok && to.Param(catalog.Place(in), bare) != nil {
			name = bare
		}
		values[name] = param.Text
	}
	linkBody(link.Get("requestBody"), "body#", values)
	return values
}

func linkBody(n *schema.Node, target string, values map[string]string) {
	if n == nil {
		return
	}
	for i := range n.Children {
		linkBody(&n.Children[i], target+"/"+cmp.Or(catalog.PointerToken(n.Children[i].Key), strconv.Itoa(i)), values)
	}
	if n.Text != "" {
		values[target] = n.Text
	}
}
