package curl

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"assay/internal/ingest/infer"
	"assay/internal/ingest/tree"
)

// maxRepeated limits the bytes of script that are followed within loops and functions, which multiply.
const maxRepeated = 16 << 20

// shell follows a script as far as its text tells: through every branch, each turn
// of a loop over a list, and each call of its own functions. It runs nothing.
type shell struct {
	// variables holds a list for each, of one value unless it is an array.
	variables map[string][]string
	functions map[string]*syntax.Stmt
	commands  []command
	// piped is what the last command of a pipe has written for the next to read.
	piped *string
	// calls are the functions being followed, and caller is the line that called the first.
	calls  []string
	caller int
	called map[string]bool
	// depth counts the loops and calls being followed, and repeated the bytes within them.
	depth, repeated int
	// spent counts the bytes that variables have stood for.
	spent int
	err   error
}

func follow(file *syntax.File) ([]command, error) {
	s := &shell{variables: map[string][]string{}, functions: map[string]*syntax.Stmt{}, called: map[string]bool{}}
	syntax.Walk(file, s.visit)
	for _, name := range slices.Sorted(maps.Keys(s.functions)) {
		if !s.called[name] {
			s.call(name, nil)
		}
	}
	return s.commands, s.err
}

func (s *shell) visit(node syntax.Node) bool {
	if statement, ok := node.(*syntax.Stmt); ok && s.depth > 0 {
		s.repeated += length(statement)
	}
	if s.repeated > maxRepeated {
		s.err = errors.New("its loops and functions repeat too often: keep only the cURL commands")
		return false
	}
	switch node := node.(type) {
	case *syntax.Assign:
		return s.assign(node)
	case *syntax.FuncDecl:
		if node.Name != nil {
			s.functions[node.Name.Value] = node.Body
			return false
		}
	case *syntax.ForClause:
		return !s.loop(node)
	case *syntax.BinaryCmd:
		if node.Op == syntax.Pipe {
			syntax.Walk(node.X, s.visit)
			s.piped = s.output(node.X)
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

// length measures a statement with its here-documents.
func length(statement *syntax.Stmt) int {
	end := statement.End().Offset()
	for _, redirect := range statement.Redirs {
		end = max(end, redirect.End().Offset())
	}
	return int(end - statement.Pos().Offset())
}

// assign reports whether the assignment is still to be searched for commands.
func (s *shell) assign(a *syntax.Assign) bool {
	var values []string
	switch {
	case a.Name == nil, a.Value == nil && a.Array == nil:
		return true
	case a.Array != nil:
		for _, element := range a.Array.Elems {
			values = append(values, s.fields(element.Value)...)
		}
		if a.Append {
			values = slices.Concat(s.variables[a.Name.Value], values)
		}
	default:
		syntax.Walk(a.Value, s.visit)
		value := s.word(a.Value.Parts, unquoted)
		if value == infer.Unknown(output) {
			value = infer.Unknown(a.Name.Value)
		}
		if a.Append {
			value = strings.Join(s.variables[a.Name.Value], "") + value
		}
		values = []string{value[:min(len(value), maxVariable)]}
	}
	s.variables[a.Name.Value] = values[:min(len(values), maxElements)]
	return false
}

// loop follows a loop over a list, and reports whether it is one.
func (s *shell) loop(clause *syntax.ForClause) bool {
	list, ok := clause.Loop.(*syntax.WordIter)
	if !ok || len(list.Items) == 0 {
		return false
	}
	s.depth++
	for _, item := range list.Items {
		syntax.Walk(item, s.visit)
		for _, value := range s.fields(item) {
			if isRange := strings.HasPrefix(value, "{") && strings.Contains(value, ".."); isRange || value == infer.Unknown(output) {
				value = infer.Unknown(list.Name.Value)
			}
			s.variables[list.Name.Value] = []string{value}
			for _, statement := range clause.Do {
				syntax.Walk(statement, s.visit)
			}
		}
	}
	s.depth--
	return true
}

func (s *shell) add(call *syntax.CallExpr, redirects []*syntax.Redirect) {
	c := command{line: int(call.Pos().Line()), input: s.input(redirects)}
	if len(s.calls) > 0 && s.caller > 0 {
		c.line = s.caller
	}
	for _, arg := range call.Args {
		c.args = append(c.args, s.fields(arg)...)
		s.checkTypography(arg, len(c.args) > 0 && strings.Contains(c.args[0], "curl"))
	}
	switch program := append(c.args, "")[0]; {
	case s.functions[program] != nil && !slices.Contains(s.calls, program):
		outer := s.caller
		s.caller = c.line
		s.call(program, c.args[1:])
		s.caller = outer
	case program == "shift":
		n, err := strconv.Atoi(append(c.args, "1")[1])
		if args, known := s.variables[arguments]; known && err == nil && 0 <= n && n <= len(args) {
			s.variables[arguments] = args[n:]
		}
	case program == "read" && c.input != nil:
		s.variables[c.args[len(c.args)-1]] = []string{strings.TrimSpace(*c.input)}
	case program != "echo" && program != "printf":
		s.commands = append(s.commands, c)
	}
}

// call follows a function. Its arguments are unknown if they are nil.
func (s *shell) call(name string, args []string) {
	outer := s.variables[arguments]
	s.setArguments(args)
	s.calls, s.called[name] = append(s.calls, name), true
	s.depth++
	syntax.Walk(s.functions[name], s.visit)
	s.depth--
	s.calls = s.calls[:len(s.calls)-1]
	s.setArguments(outer)
}

func (s *shell) setArguments(args []string) {
	if s.variables[arguments] = args; args == nil {
		delete(s.variables, arguments)
	}
}

// input is what a command reads from a here-document or a pipe, if that is known.
func (s *shell) input(redirects []*syntax.Redirect) *string {
	input := s.piped
	for _, redirect := range redirects {
		switch {
		case redirect.Op == syntax.WordHdoc:
			input = new(s.word(redirect.Word.Parts, unquoted) + "\n")
		case redirect.Hdoc != nil && (redirect.Word.Lit() == "" || strings.Contains(redirect.Word.Lit(), `\`)):
			input = new(reveal(redirect.Hdoc.Lit()))
		case redirect.Hdoc != nil:
			input = new(s.word(redirect.Hdoc.Parts, "$`\\"))
		}
	}
	return input
}

// output is what "echo TEXT" or "cat <<EOF" writes, and nil for any other command.
func (s *shell) output(statement *syntax.Stmt) *string {
	call, ok := statement.Cmd.(*syntax.CallExpr)
	switch {
	case ok && len(call.Args) == 2 && call.Args[0].Lit() == "echo":
		return new(s.word(call.Args[1].Parts, unquoted) + "\n")
	case ok && len(call.Args) == 1 && call.Args[0].Lit() == "cat":
		return s.input(statement.Redirs)
	}
	return nil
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
