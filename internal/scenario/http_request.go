package scenario

import (
	"cmp"
	"mime"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"assay/internal/catalog"
	"assay/internal/scenario/ref"
	"assay/internal/scenario/tree"
	"assay/internal/schema"
	"assay/internal/session"
	"assay/internal/session/wire"
)

// several returns the items of a list, or else the value alone. Null is no value.
func several(value any) []any {
	if items, ok := value.([]any); ok || value == nil {
		return items
	}
	return []any{value}
}

func addQuery(scope ref.Scope, t *ref.Template, r *session.Request) error {
	fields, err := t.Map(scope)
	query := url.Values{}
	for name, value := range fields {
		for _, item := range several(value) {
			query.Add(name, ref.Text(item))
		}
	}
	r.AddQuery(query)
	return err
}

func addHeaders(scope ref.Scope, t *ref.Template, header http.Header) error {
	fields, err := t.Map(scope)
	for name, value := range fields {
		header.Del(name)
		for _, item := range several(value) {
			header.Add(name, ref.Text(item))
		}
	}
	return err
}

// requestBody is the json, form, multipart or body of a request. A nil one is no body.
type requestBody struct {
	value *ref.Template
	// files holds the parts that are files, or the whole body if it is one, by where they are written.
	files map[*tree.Node]schema.File
	// drafted is set for a model's, which can read no file.
	drafted bool
}

func fileShape() tree.Shape {
	return tree.Object(
		tree.Key{Name: "file", Doc: "A path, relative to this file.", Shape: tree.Text(), Required: true},
		tree.Key{Name: "name", Doc: "The file name to send.", Shape: tree.Text()},
		tree.Key{Name: "type", Doc: "The content type. The default goes by the name.", Shape: tree.Text()},
	)
}

func (c *compiler) body(n *tree.Node) *requestBody {
	if n == nil {
		return nil
	}
	b := &requestBody{value: c.template(n), files: map[*tree.Node]schema.File{}, drafted: c.Author == Model}
	switch n.Name() {
	case "json":
		if text := strings.TrimSpace(b.value.Outline()); strings.HasPrefix(text, `{"`) || strings.HasPrefix(text, "{\n") || strings.HasPrefix(text, "[{") {
			c.problems.Add(n.At, "this would be sent as one JSON string: take away the quotes or the | before it, or send it as it is with body")
		}
		if len(n.Entries()) == 1 && c.Author == Owner && strings.HasSuffix(n.Get("file").Str(), ".json") {
			if path, _ := c.beside(n.Get("file")); exists(path) {
				c.problems.Add(n.Head(), "this would send the file's name: write body in place of json to send what it holds")
			}
		}
	case "body":
		if n.Get("file") != nil {
			file := c.attachment(n)
			if wire.IsJSON(file.ContentType) { // an editor's byte order mark is no part of it
				file.Data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), file.Data)
			}
			b.files[n] = file
		} else if n.Kind != tree.Scalar || n.IsNull() {
			c.problems.Add(n.Head(), "body takes text or {file: PATH}: send fields with json or form")
		}
	case "multipart":
		for _, field := range n.Entries() {
			for _, item := range field.All() {
				if item.Get("file") != nil {
					b.files[item] = c.attachment(item)
				}
			}
		}
	}
	return b
}

// attachment reads a file to send. Its path holds no references, so no answer can choose it.
func (c *compiler) attachment(n *tree.Node) schema.File {
	fileShape().Check(n, c.problems)
	path, ok := c.beside(n.Get("file"))
	if !ok {
		return schema.File{}
	}
	data, err := os.ReadFile(path)
	if err != nil {
		c.problems.AddError(n.Get("file").At, missing(path, err))
	}
	name := cmp.Or(n.Get("name").Str(), filepath.Base(path))
	return schema.File{Name: name, Data: data, ContentType: cmp.Or(n.Get("type").Str(), mime.TypeByExtension(filepath.Ext(name)), "application/octet-stream")}
}

func (b *requestBody) template() *ref.Template {
	if b == nil {
		return nil
	}
	return b.value
}

// encode gives a request its body, and a Content-Type unless the step gave one.
func (b *requestBody) encode(scope ref.Scope, op *catalog.Operation, r *session.Request) error {
	if b == nil {
		return nil
	}
	mediaType, value, err := b.content(scope, op)
	if err != nil {
		return err
	}
	media := mediaLike(op, mediaType)
	if media != nil && !strings.Contains(media.Type, "*") {
		mediaType = media.Type
	}
	body, contentType, err := wire.EncodeBody(mediaType, media, value)
	if r.Body = body; r.Header["Content-Type"] == nil || b.value.Node.Name() == "multipart" {
		r.Header.Set("Content-Type", contentType)
	}
	return err
}

func (b *requestBody) content(scope ref.Scope, op *catalog.Operation) (mediaType string, value any, err error) {
	switch b.value.Node.Name() {
	case "json":
		value, err = b.value.Value(scope)
		return "application/json", value, err
	case "form":
		value, err = b.form(scope, nil)
		return "application/x-www-form-urlencoded", value, err
	case "multipart":
		value, err = b.form(scope, mediaLike(op, "multipart/form-data"))
		return "multipart/form-data", value, err
	}
	if file, isFile := b.files[b.value.Node]; isFile {
		return file.ContentType, file, nil
	}
	text, err := b.value.Text(scope)
	return "text/plain; charset=utf-8", catalog.Verbatim(text), err
}

// form returns the fields in the order in which they are written, with their files.
func (b *requestBody) form(scope ref.Scope, multipart *catalog.Media) (*wire.Form, error) {
	fields, err := b.value.Map(scope)
	if err != nil {
		return nil, err
	}
	form := &wire.Form{}
	for _, field := range b.value.Node.Entries() {
		value, ok := fields[field.Name()]
		if b.drafted && multipart != nil {
			value = madeUpFiles(field.Name(), schema.Flatten(multipart.Schema.Property(field.Name())), value)
		}
		if file, isFile := b.files[field]; isFile {
			value = file
		}
		for i, item := range field.Items {
			if file, isFile := b.files[item]; isFile && i < len(several(value)) {
				several(value)[i] = file
			}
		}
		if ok {
			form.Add(field.Name(), value, nil)
		}
	}
	// Fields that a reference stands for are written nowhere.
	for _, name := range schema.Names(fields) {
		if b.value.Node.Get(name) == nil {
			form.Add(name, fields[name], nil)
		}
	}
	return form, nil
}

// madeUpFiles turns each text that stands where the definition has a file into a small file of that name.
func madeUpFiles(name string, s *schema.Schema, value any) any {
	if text, isText := value.(string); isText && s.IsFile() {
		return schema.FileFor(name, s, text)
	}
	items, isList := value.([]any)
	if !isList {
		return value
	}
	files := make([]any, len(items))
	for i, item := range items {
		files[i] = madeUpFiles(name, schema.Flatten(s.Items), item)
	}
	return files
}

// mediaLike returns the operation's own media type of a kind, such as application/vnd.api+json for JSON.
func mediaLike(op *catalog.Operation, mediaType string) *catalog.Media {
	if op == nil || op.Body == nil {
		return nil
	}
	if media := catalog.MatchMedia(op.Body.Content, mediaType); media != nil || !wire.IsJSON(mediaType) {
		return media
	}
	if i := slices.IndexFunc(op.Body.Content, func(m *catalog.Media) bool { return wire.IsJSON(m.Type) }); i >= 0 {
		return op.Body.Content[i]
	}
	return nil
}
