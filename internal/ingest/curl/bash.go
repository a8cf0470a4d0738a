package curl

import (
	"errors"
	"io"
	"regexp"
	"runtime"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"assay/internal/ingest/tree"
)

// splitBash lists the simple commands of a script, wherever they stand. Only the
// variables that the script itself sets have values: never the environment's.
func splitBash(text string) ([]command, error) {
	text = disguise(text)
	commands, err := parseBash(text)
	if failure, ok := errors.AsType[syntax.ParseError](err); ok {
		for _, quote := range []string{`'`, `"`} {
			if commands, err := parseBash(text + quote); failure.Incomplete && err == nil && len(commands) > 0 {
				commands[len(commands)-1].unclosed = true
				return commands, nil
			}
		}
		problem := "this is not a valid shell command: " + failure.Text
		if failure.Incomplete {
			problem += "; it may be cut short"
		}
		return nil, &tree.Error{Line: int(failure.Pos.Line()), Problem: problem}
	}
	return commands, err
}

func parseBash(text string) ([]command, error) {
	file, err := syntax.NewParser().Parse(shallowReader{strings.NewReader(text)}, "")
	if err != nil {
		return nil, err
	}
	return follow(file)
}

// disguise hides from the parser what manuals leave unquoted in an address. The shell
// would end the address there, and "DELETE /pets/<id>" would become "DELETE /pets/".
// The stand-ins are Unicode's noncharacters, and [reveal] takes them back.
func disguise(text string) string {
	text = regexp.MustCompile(`<([A-Za-z][\w.-]*)>`).ReplaceAllString(text, "\ufdd0${1}\ufdd1")
	return regexp.MustCompile(`\?[^\s'"]*&[^\s'"&|;)]+`).ReplaceAllStringFunc(text, func(query string) string {
		return strings.ReplaceAll(query, "&", "\ufdd2")
	})
}

func reveal(text string) string {
	for _, pair := range [][2]string{{"\ufdd0", "<"}, {"\ufdd1", ">"}, {"\ufdd2", "&"}} {
		text = strings.ReplaceAll(text, pair[0], pair[1])
	}
	return text
}

// shallowReader stops the parser, which recurses without limit, when it is too deep.
type shallowReader struct{ io.Reader }

func (r shallowReader) Read(p []byte) (int, error) {
	const maxFrames = 5000
	if runtime.Callers(maxFrames, make([]uintptr, 1)) > 0 {
		return 0, errors.New("its commands are nested too deeply")
	}
	return r.Reader.Read(p)
}
