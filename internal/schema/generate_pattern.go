package schema

import (
	"math/rand/v2"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
)

var (
	unicodeEscape = lazyRegexp(`\\u\{?([0-9a-fA-F]{4})\}?`)
	largeRepeat   = lazyRegexp(`,\d{4,}\}`)
)

// outlineOf parses an expression, leaving out lookaround. It matches more than
// the original, so what is written from it must be checked.
func outlineOf(source string) *syntax.Regexp {
	source = unicodeEscape().ReplaceAllString(withoutLookaround(source), `\x{$1}`)
	source = largeRepeat().ReplaceAllString(source, ",}")
	source = strings.NewReplacer(`\Z`, `\z`, `[^]`, `[\s\S]`, `(?>`, `(?:`).Replace(source)
	outline, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		return nil
	}
	return outline
}

func withoutLookaround(source string) string {
	var kept strings.Builder
	depth, inClass := 0, false
	for i := 0; i < len(source); i++ {
		start, skipping := i, depth > 0
		switch rest := source[i:]; {
		case rest[0] == '\\' && len(rest) > 1:
			i++
		case inClass || rest[0] == '[':
			inClass = rest[0] != ']'
		case rest[0] == '(' && (skipping || opensLookaround(rest)):
			depth, skipping = depth+1, true
		case rest[0] == ')' && skipping:
			depth--
		}
		if !skipping {
			kept.WriteString(source[start : i+1])
		}
	}
	return kept.String()
}

func opensLookaround(text string) bool {
	return slices.ContainsFunc([]string{"(?=", "(?!", "(?<=", "(?<!"}, func(open string) bool { return strings.HasPrefix(text, open) })
}

// patternWriter writes a string that matches an expression, spelling a token
// wherever the expression leaves the choice.
type patternWriter struct {
	rand  *rand.Rand
	token string
	// roam makes the choices at random, for when the plain ones fail.
	roam bool

	text []rune
	// slack is how many characters are wanted beyond the shortest match.
	slack, spelt int
}

func (w *patternWriter) match(re *syntax.Regexp, length int) string {
	w.slack = length - shortest(re)
	w.write(re)
	return string(w.text)
}

func (w *patternWriter) write(re *syntax.Regexp) {
	switch re.Op {
	case syntax.OpLiteral:
		for _, r := range re.Rune {
			if re.Flags&syntax.FoldCase != 0 {
				r = unicode.ToLower(r)
			}
			w.text = append(w.text, r)
		}
	case syntax.OpCharClass:
		w.text = append(w.text, w.pick(re.Rune))
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		w.text = append(w.text, w.pick([]rune{'!', '~'}))
	case syntax.OpAlternate:
		branch := re.Sub[0]
		if w.roam || branch.Op == syntax.OpEmptyMatch {
			branch = re.Sub[w.rand.IntN(len(re.Sub))]
		}
		w.slack -= shortest(branch) - shortest(re)
		w.write(branch)
	case syntax.OpStar, syntax.OpPlus, syntax.OpQuest, syntax.OpRepeat:
		w.repeat(re)
	default:
		for _, sub := range re.Sub {
			w.write(sub)
		}
	}
}

func (w *patternWriter) repeat(re *syntax.Regexp) {
	least, most := repeats(re)
	for i := 0; i < least && len(w.text) < maxLength; i++ {
		w.write(re.Sub[0])
	}
	unit := shortest(re.Sub[0])
	for i := least; i < most && w.slack >= max(unit, 1); i++ {
		before := len(w.text)
		if w.roam && w.rand.IntN(2+w.slack) == 0 {
			return
		}
		w.slack -= unit
		if w.write(re.Sub[0]); len(w.text) == before {
			return
		}
	}
}

func repeats(re *syntax.Regexp) (least, most int) {
	switch {
	case re.Op == syntax.OpQuest:
		return 0, 1
	case re.Op == syntax.OpPlus:
		return 1, maxLength
	case re.Op == syntax.OpStar:
		return 0, maxLength
	case re.Max < 0:
		return re.Min, maxLength
	}
	return re.Min, re.Max
}

// shortest returns the length of the shortest match.
func shortest(re *syntax.Regexp) int {
	switch re.Op {
	case syntax.OpLiteral:
		return len(re.Rune)
	case syntax.OpCharClass, syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return 1
	case syntax.OpStar, syntax.OpPlus, syntax.OpQuest, syntax.OpRepeat:
		least, _ := repeats(re)
		return least * shortest(re.Sub[0])
	}
	length := 0
	for i, sub := range re.Sub {
		if re.Op != syntax.OpAlternate {
			length += shortest(sub)
		} else if i == 0 || shortest(sub) < length {
			length = shortest(sub)
		}
	}
	return length
}

// pick returns a member of a class, given as pairs of bounds: the token's next
// character if it can, and else a plain one that depends on the whole token.
func (w *patternWriter) pick(class []rune) rune {
	within := func(r rune) bool {
		i, onBound := slices.BinarySearch(class, r)
		return onBound || i%2 == 1
	}
	w.spelt++
	if w.spelt <= len(w.token) && !w.roam {
		next := rune(w.token[w.spelt-1])
		if within(next) {
			return next
		}
	}
	families := []string{"abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "123456789", "0", "-_.!@#$%&*+=:/~ "}
	if w.roam {
		w.rand.Shuffle(len(families), func(i, j int) { families[i], families[j] = families[j], families[i] })
	}
	for _, family := range families {
		if members := slices.DeleteFunc([]rune(family), func(r rune) bool { return !within(r) }); len(members) > 0 {
			return members[scatter(w.token, w.spelt)%len(members)]
		}
	}
	if len(class) == 0 {
		return 'x'
	}
	return class[len(class)-2]
}
