package curl

import (
	"errors"
	"io"
	"runtime"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"assay/internal/ingest/infer"
	"assay/internal/ingest/tree"
)

// maxVariable limits the value of a variable, which may be built from itself.
const maxVariable = 1 << 20

// splitBash lists the simple commands of a script, wherever they stand. Only the
// variables that the script itself sets have values: never the environment's.
func splitBash(text string) ([]command, error) {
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
	s := &shell{variables: map[string]string{}}
	syntax.Walk(file, s.visit)
	return s.commands, s.err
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

type shell struct {
	variables map[string]string
	commands  []command
	// piped is what echo has written for the next command to read.
	piped *string
	spent int
	err   error
}

func (s *shell) visit(node syntax.Node) bool {
	switch node := node.(type) {
	case *syntax.Assign:
		if node.Name != nil && node.Value != nil {
			value := s.word(node.Value.Parts, unquoted)
			s.variables[node.Name.Value] = value[:min(len(value), maxVariable)]
		}
	case *syntax.BinaryCmd:
		if call, ok := node.X.Cmd.(*syntax.CallExpr); ok && node.Op == syntax.Pipe && len(call.Args) == 2 && call.Args[0].Lit() == "echo" {
			s.piped = new(s.word(call.Args[1].Parts, unquoted) + "\n")
			syntax.Walk(node.Y, s.visit)
			s.piped = nil
			return false
		}
	case *syntax.Stmt:
		if call, ok := node.Cmd.(*syntax.CallExpr); ok && len(call.Args) > 0 {
			s.add(call, node.Redirs)
		}
	}
	return true
}

func (s *shell) add(call *syntax.CallExpr, redirects []*syntax.Redirect) {
	c := command{line: int(call.Pos().Line()), input: s.piped}
	for _, arg := range call.Args {
		s.checkTypography(arg, strings.HasPrefix(s.word(call.Args[0].Parts, unquoted), "curl"))
		c.args = append(c.args, s.word(arg.Parts, unquoted))
	}
	for _, redirect := range redirects {
		switch {
		case redirect.Op == syntax.WordHdoc:
			c.input = new(s.word(redirect.Word.Parts, unquoted) + "\n")
		case redirect.Hdoc != nil && (redirect.Word.Lit() == "" || strings.Contains(redirect.Word.Lit(), `\`)):
			c.input = new(redirect.Hdoc.Lit())
		case redirect.Hdoc != nil:
			c.input = new(s.word(redirect.Hdoc.Parts, "$`\\"))
		}
	}
	s.commands = append(s.commands, c)
}

// checkTypography refuses the marks that a word processor puts in place of the
// shell's, since the command would be read without complaint, and wrongly.
func (s *shell) checkTypography(arg *syntax.Word, inCurl bool) {
	for _, part := range arg.Parts {
		if plain, ok := part.(*syntax.Lit); ok && inCurl && s.err == nil && strings.ContainsAny(plain.Value, "‘’“”–—\u00a0") {
			s.err = &tree.Error{Line: int(plain.Pos().Line()), Problem: "the command has curly quotes, long dashes or no-break spaces, " +
				`as a word processor writes: replace them with ', ", - and plain spaces`}
		}
	}
}

// The characters that a backslash escapes in each kind of text.
const (
	unquoted     = ""
	doubleQuoted = "$`\\\""
)

func (s *shell) word(parts []syntax.WordPart, escapable string) string {
	var out strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			out.WriteString(unescape(part.Value, escapable))
		case *syntax.SglQuoted:
			out.WriteString(singleQuoted(part))
		case *syntax.DblQuoted:
			out.WriteString(s.word(part.Parts, doubleQuoted))
		case *syntax.ParamExp:
			out.WriteString(s.variable(part))
		default:
			out.WriteString(infer.Unknown("output"))
		}
	}
	return out.String()
}

func singleQuoted(part *syntax.SglQuoted) string {
	if !part.Dollar {
		return part.Value
	}
	text, _, err := expand.Format(nil, part.Value, nil)
	if err != nil {
		return part.Value
	}
	return text
}

func (s *shell) variable(part *syntax.ParamExp) string {
	if part.Param == nil {
		return infer.Unknown("output")
	}
	value, set := s.variables[part.Param.Value]
	hasDefault := part.Exp != nil && part.Exp.Word != nil && (part.Exp.Op == syntax.DefaultUnset || part.Exp.Op == syntax.DefaultUnsetOrNull)
	switch s.spent += len(value); {
	case set && s.spent < 64*maxVariable:
		return value
	case hasDefault:
		return s.word(part.Exp.Word.Parts, doubleQuoted)
	}
	return infer.Unknown(part.Param.Value)
}

func unescape(text, escapable string) string {
	var out strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && (escapable == unquoted || strings.IndexByte(escapable, text[i+1]) >= 0) {
			i++
		}
		out.WriteByte(text[i])
	}
	return out.String()
}
