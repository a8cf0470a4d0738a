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
		case ok && !isQuoted && alternative(variable) != nil: // ${BODY:+-d "$BODY"}
			return s.optional(variable)
		case ok && !isQuoted:
			return split(strings.Join(s.variable(variable), " "))
		case ok && (variable.Index != nil || variable.Param != nil && variable.Param.Value == arguments):
			return s.variable(variable)
		}
	}
	return []string{s.word(word.Parts, unquoted)}
}

// alternative is the word of ${NAME:+word}, or nil.
func alternative(part *syntax.ParamExp) *syntax.Word {
	if part.Exp != nil && (part.Exp.Op == syntax.AlternateUnset || part.Exp.Op == syntax.AlternateUnsetOrNull) {
		return part.Exp.Word
	}
	return nil
}

// optional gives the arguments of ${NAME:+word}, which are none unless NAME has a value.
func (s *shell) optional(variable *syntax.ParamExp) (args []string) {
	if strings.Join(s.variable(variable), "") == "" {
		return nil
	}
	for _, part := range alternative(variable).Parts {
		if plain, ok := part.(*syntax.Lit); ok {
			args = append(args, strings.Fields(reveal(plain.Value))...)
		} else {
			args = append(args, s.word([]syntax.WordPart{part}, unquoted))
		}
	}
	return args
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
	values, set := s.lookup(part)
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
	return []string{infer.Unknown(part.Param.Value)}
}

// lookup picks the values that $2, ${NAME[1]} and ${@:2} stand for.
func (s *shell) lookup(part *syntax.ParamExp) (values []string, set bool) {
	values, set = s.variables[part.Param.Value]
	from, to := 0, len(values)
	if n, err := strconv.Atoi(part.Param.Value); err == nil {
		values, set = s.variables[arguments]
		from, to = n-1, n
	} else if n, ok := number(part.Index); ok {
		from, to = n, n+1
	} else if part.Param.Value == arguments && part.Slice != nil {
		n, _ := number(part.Slice.Offset)
		from = n - 1
	}
	to = max(0, min(to, len(values)))
	return values[max(0, min(from, to)):to], set
}

func number(expression syntax.ArithmExpr) (int, bool) {
	word, ok := expression.(*syntax.Word)
	if !ok {
		return 0, false
	}
	n, err := strconv.Atoi(word.Lit())
	return n, err == nil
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
