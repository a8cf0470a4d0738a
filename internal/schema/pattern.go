package schema

import (
	"regexp"
	"regexp/syntax"
	"strings"
	"sync"
	"time"

	"github.com/dlclark/regexp2/v2"
)

// matchTimeout stops a pattern that backtracks without end.
const matchTimeout = 200 * time.Millisecond

// pattern is a regular expression of a schema. Go's engine runs it if it can,
// in linear time; lookaround and back references need the backtracking one.
type pattern struct {
	linear       *regexp.Regexp
	backtracking *regexp2.Regexp
	// outline is the expression without what Go cannot parse, to write from.
	outline func() *syntax.Regexp
}

func compilePattern(source string) *pattern {
	source = withoutDelimiters(source)
	p := &pattern{outline: sync.OnceValue(func() *syntax.Regexp { return outlineOf(source) })}
	var err error
	if p.linear, err = regexp.Compile(source); err == nil {
		return p
	}
	for _, options := range []regexp2.RegexOptions{regexp2.ECMAScript | regexp2.Unicode, regexp2.None} {
		// ECMAScript reads the anchors of other languages as letters.
		if options != regexp2.None && strings.HasPrefix(source, `\A`) {
			continue
		}
		if p.backtracking, err = regexp2.Compile(source, options); err == nil {
			p.backtracking.MatchTimeout = matchTimeout
			break
		}
	}
	return p
}

// withoutDelimiters unwraps "/^…$/i", which could never match as it stands.
func withoutDelimiters(source string) string {
	end := strings.LastIndexByte(source, '/')
	flags := source[end+1:]
	if end < 1 || source[0] != '/' || strings.Trim(flags, "gimsu") != "" || source[1] != '^' && source[end-1] != '$' {
		return source
	}
	if strings.Contains(flags, "i") {
		return "(?i)" + source[1:end]
	}
	return source[1:end]
}

// allows reports whether text matches, or cannot be judged.
func (p *pattern) allows(text string) bool {
	switch {
	case p.linear != nil:
		return p.linear.MatchString(text)
	case p.backtracking != nil:
		matched, err := p.backtracking.MatchString(text)
		return matched || err != nil
	}
	return true
}

func (p *pattern) compiled() bool { return p.linear != nil || p.backtracking != nil }

func (s *Schema) compiledPattern() *pattern {
	return once(&s.pattern, func() *pattern { return compilePattern(s.Pattern) })
}

// keyPatterns returns the patterns of PatternProperties, in their order.
func (s *Schema) keyPatterns() []*pattern {
	if len(s.PatternProperties) == 0 {
		return nil
	}
	return *once(&s.keyRules, func() *[]*pattern {
		var patterns []*pattern
		for _, p := range s.PatternProperties {
			patterns = append(patterns, compilePattern(p.Name))
		}
		return &patterns
	})
}
