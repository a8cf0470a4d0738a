package curl

import (
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"assay/internal/ingest/infer"
)

const (
	// maxVariable and maxElements limit a variable and an array, which may be built from themselves.
	maxVariable, maxElements = 1 << 20, 1000
	// arguments is the variable that holds those of a function.
	arguments = "@"
	// output names what a command prints, which is not known.
	output = "output"
)

// The characters that a backslash escapes in each kind of text.
const (
	unquoted     = ""
	doubleQuoted = "$`\\\""
)

// fields gives the arguments that a word stands for: several for $OPTIONS or "${HEADERS[@]}".
func (s *shell) fields(word *syntax.Word) []string {
	if word == nil {
		return nil
	}
	parts := word.Parts
	quoted, isQuoted := parts[0].(*syntax.DblQuoted)
	if isQuoted && len(parts) == 1 {
		parts = quoted.Parts
	}
	if len(parts) == 1 {
		switch variable, ok := parts[0].(*syntax.ParamExp); {
		case ok && !isQuoted:
			return split(strings.Join(s.variable(variable), " "))
		case ok && (variable.Index != nil || variable.Param != nil && variable.Param.Value == arguments):
			return s.variable(variable)
		}
	}
	return []string{s.word(word.Parts, unquoted)}
}

// split parts a value at its blanks if it holds options or a command. The shell parts any,
// but whoever wrote -H $HEADER in a manual meant one header.
func split(value string) []string {
	if strings.ContainsAny(value, `:{`) && !strings.HasPrefix(value, "-") && !strings.HasPrefix(value, "curl ") {
		return []string{value}
	}
	args, _ := splitArguments(value)
	return args
}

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
			out.WriteString(strings.Join(s.variable(part), " "))
		case *syntax.CmdSubst:
			out.WriteString(s.substitute(part))
		default:
			out.WriteString(infer.Unknown(output))
		}
	}
	return reveal(out.String())
}

// substitute gives the text of $(...).
func (s *shell) substitute(part *syntax.CmdSubst) string {
	if len(part.Stmts) == 1 {
		if text := s.output(part.Stmts[0]); text != nil {
			return strings.TrimRight(*text, "\n")
		}
	}
	return infer.Unknown(output)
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

// variable gives the values of $NAME, $1 or ${NAME[@]}, or else a default or an unknown one.
func (s *shell) variable(part *syntax.ParamExp) []string {
	if part.Param == nil {
		return []string{infer.Unknown(output)}
	}
	name := part.Param.Value
	values, set := s.variables[name]
	position, err := strconv.Atoi(name)
	if err == nil {
		values, set = s.variables[arguments]
		position--
	} else if index, ok := part.Index.(*syntax.Word); ok {
		position, err = strconv.Atoi(index.Lit())
	}
	if err == nil {
		values = values[min(uint(position), uint(len(values))):min(uint(position)+1, uint(len(values)))]
	}
	for _, value := range values {
		s.spent += len(value) + 1
	}
	hasDefault := part.Exp != nil && part.Exp.Word != nil && (part.Exp.Op == syntax.DefaultUnset || part.Exp.Op == syntax.DefaultUnsetOrNull)
	switch {
	case hasDefault && strings.Join(values, "") == "":
		return []string{s.word(part.Exp.Word.Parts, doubleQuoted)}
	case set && s.spent < 64*maxVariable:
		return values
	}
	return []string{infer.Unknown(name)}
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
