// Package yamlfile reads YAML files. It decodes those that users write by hand
// strictly, and its errors show the file, the line and a caret.
package yamlfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxSize = 8 << 20

// File is one parsed document.
type File struct {
	Name string
	// Root is the top value: a null scalar if the file has none. The tree holds
	// no aliases and no merge keys; they are already resolved.
	Root *yaml.Node

	lines []string
}

// Read parses the file at path.
func Read(path string) (*File, error) {
	text, err := ReadText(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, text)
}

// ReadText returns a hand-written file as UTF-8, whatever byte order mark it was saved with.
func ReadText(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	decoded := transform.NewReader(file, unicode.BOMOverride(transform.Nop))
	text, err := io.ReadAll(io.LimitReader(decoded, maxSize+1))
	if len(text) > maxSize {
		return nil, fmt.Errorf("%s is larger than the limit of %d MB", path, maxSize>>20)
	}
	return text, err
}

// Parse parses one YAML or JSON document. Errors call it by name.
func Parse(name string, data []byte) (*File, error) { return parse(name, string(data), true) }

// ParseLoose is [Parse] for a document that the user may not be able to mend,
// such as a vendor's definition: a key may be repeated, or be no text.
func ParseLoose(text string) (*File, error) { return parse("", text, false) }

func parse(name, text string, strict bool) (*File, error) {
	f := &File{
		Name:  name,
		Root:  &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!null", Line: 1, Column: 1},
		lines: strings.Split(strings.TrimPrefix(text, "\uFEFF"), "\n"),
	}
	text, pairs := joinSurrogates(text)
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF):
			return f, nil
		case err != nil:
			return nil, f.syntaxError(err)
		case len(document.Content) == 0 || IsNull(document.Content[0]):
			continue
		case !IsNull(f.Root):
			return nil, f.Errorf(document.Content[0], "a second document starts here: remove the --- line, or use two files")
		}
		f.Root = document.Content[0]
		r := resolver{File: f, strict: strict, pairs: pairs, sizes: map[*yaml.Node]int{}}
		if _, err := r.resolve(f.Root); err != nil {
			return nil, err
		}
	}
}

// joinSurrogates respells an escaped pair such as \ud83d\ude00, which JSON has
// for an emoji and the YAML parser refuses, as \U0001F600. Pairs undoes that,
// for text in which a backslash is no escape. It is nil if there were none.
func joinSurrogates(text string) (joined string, pairs *strings.Replacer) {
	if !strings.Contains(text, `\ud`) && !strings.Contains(text, `\uD`) {
		return text, nil
	}
	var undo []string
	joined = regexp.MustCompile(`\\(?:\\|u(?i:d[89ab][\da-f]{2})\\u(?i:d[c-f][\da-f]{2}))`).ReplaceAllStringFunc(text, func(escape string) string {
		var char string
		if escape == `\\` || json.Unmarshal([]byte(`"`+escape+`"`), &char) != nil {
			return escape
		}
		long := fmt.Sprintf(`\U%08X`, []rune(char)[0])
		undo = append(undo, long, escape)
		return long
	})
	return joined, strings.NewReplacer(undo...)
}

func (f *File) syntaxError(err error) error {
	cause, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return f.Errorf(nil, "not valid YAML: %v", err)
	}
	at := f.Position(cause.Mark.Line, cause.Mark.Column)
	above := f.Position(at.Line-1, 1).Text
	tabbed := func(line string) bool { return strings.HasPrefix(strings.TrimLeft(line, " "), "\t") }
	message := "not valid YAML: " + cause.Message
	switch {
	case cause.Stage == yaml.ReaderStage:
		message += "; save it as UTF-8 text"
	case strings.HasPrefix(cause.Message, "unknown anchor"): // its name may be a password
		message = "no anchor has this name; put quotes around a value that starts with *"
	case tabbed(at.Text), tabbed(above):
		message += "; indent with spaces, not tabs"
	case strings.HasPrefix(f.lines[0], "```"):
		at, message = f.Position(1, 1), "not valid YAML: remove the ``` lines around it"
	case strings.Contains(above+at.Text, "\u00a0"):
		message += "; this line or the one above has a no-break space: type a plain one"
	case strings.Contains(at.Text, "${") && strings.Contains(cause.ContextMsg, "flow"):
		message += "; inside { } or [ ], put quotes around a value with ${...}"
	case strings.HasPrefix(cause.Message, "mapping values are not allowed"):
		message += `; check the indentation, and put quotes around a value with ": " in it`
	case cause.ContextMark.Line > 0 && cause.ContextMark.Line != cause.Mark.Line:
		message += fmt.Sprintf(" (%s that starts on line %d)", cause.ContextMsg, cause.ContextMark.Line)
	}
	if strings.Contains(cause.Message, "end of stream") || at.Line > len(f.lines) {
		message += "; the file may be cut short"
	}
	return &Error{Position: at, Message: message}
}
