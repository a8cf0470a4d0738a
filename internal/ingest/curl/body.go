package curl

import (
	"cmp"
	"mime"
	"net/url"
	"path"
	"strings"

	"assay/internal/catalog"
	"assay/internal/ingest/infer"
	"assay/internal/schema"
)

func isData(option string) bool      { return option == "json" || strings.HasPrefix(option, "data") }
func isFormField(option string) bool { return option == "form" || option == "form-string" }

func (b *builder) body(r *infer.Request, t transfer) error {
	var data strings.Builder
	form, mediaType := infer.Form{}, ""
	for _, o := range t {
		switch {
		case isFormField(o.name):
			name, value, _ := strings.Cut(o.value, "=")
			form.Add(name, b.formValue(o.name, value))
		case o.name == "json":
			data.WriteString(b.data(o))
			mediaType = "application/json"
			r.Header.Set("Accept", cmp.Or(r.Header.Get("Accept"), mediaType))
		case isData(o.name):
			if data.Len() > 0 {
				data.WriteByte('&')
			}
			data.WriteString(b.data(o))
			mediaType = cmp.Or(mediaType, "application/x-www-form-urlencoded")
		}
	}
	stated := r.Header.Get("Content-Type")
	switch {
	case len(form) > 0 && catalog.MediaKindOf(stated) == catalog.Multipart:
		return r.SetForm(stated, form)
	case len(form) > 0:
		return r.SetForm("multipart/form-data", form)
	case t.has("get"):
		r.AddQuery(data.String())
	case mediaType != "":
		text := data.String()
		if mediaType = cmp.Or(stated, mediaType); catalog.MediaKindOf(mediaType) == catalog.JSON && infer.HasUnknown(text) && !infer.IsUnknown(text) {
			text = infer.TidyJSON(text)
		}
		r.Body = []byte(text)
		r.Header.Set("Content-Type", mediaType)
	case t.has("upload-file"):
		r.Body = []byte(b.read(t.last("upload-file")))
	}
	return nil
}

func (b *builder) data(o option) string {
	file, fromFile := strings.CutPrefix(o.value, "@")
	switch {
	case o.name == "data-urlencode":
		return b.urlencode(o.value)
	case !fromFile || o.name == "data-raw":
		return o.value
	case o.name == "data-binary" || o.name == "json":
		return b.read(file)
	}
	return strings.NewReplacer("\r", "", "\n", "").Replace(b.read(file))
}

// urlencode reads "content", "=content", "name=content", "@file" and "name@file".
func (b *builder) urlencode(value string) string {
	name, content, ok := strings.Cut(value, "=")
	if !ok {
		if name, content, ok = strings.Cut(value, "@"); ok {
			content = b.read(content)
		} else {
			name, content = "", value
		}
	}
	return strings.TrimPrefix(name+"="+infer.ReplaceVariables(content, url.QueryEscape, infer.Unknown), "=")
}

// formValue reads text, "@file" or "<file", each with ";type=" and ";filename=".
func (b *builder) formValue(option, value string) any {
	if option == "form-string" {
		return value
	}
	sigil := value[:min(len(value), 1)]
	if sigil == "@" || sigil == "<" {
		value = value[1:]
	}
	word, rest := formWord(value)
	switch sigil {
	case "<":
		return b.read(word)
	case "@":
		file := schema.File{Name: path.Base(word), ContentType: catalog.Essence(mime.TypeByExtension(path.Ext(word))), Data: []byte(b.read(word))}
		for rest != "" {
			name, setting, _ := strings.Cut(strings.TrimLeft(rest, "; "), "=")
			if setting, rest = formWord(setting); name == "type" {
				file.ContentType = setting
			} else if name == "filename" {
				file.Name = setting
			}
		}
		return file
	}
	return word
}

// formWord reads up to a semicolon, or a quoted word. As in curl, text between
// the closing quote and the next semicolon is lost.
func formWord(text string) (word, rest string) {
	if text = strings.TrimLeft(text, " "); strings.HasPrefix(text, `"`) {
		for i := 1; i < len(text); i++ {
			switch text[i] {
			case '\\':
				i++
			case '"':
				_, rest, _ = strings.Cut(text[i:], ";")
				return unescape(text[1:i], `\"`), rest
			}
		}
	}
	word, rest, _ = strings.Cut(text, ";")
	return strings.TrimRight(word, " "), rest
}
