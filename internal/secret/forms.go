package secret

import (
	"cmp"
	"slices"
	"strings"
)

// forms finds known texts in one pass, however many they are: a recording may
// hold thousands of passwords. The zero value has none.
type forms struct {
	// byStart lists the forms, longest first, under their first bytes.
	byStart map[string][]string
	// starts has a bit for each hash of those bytes, which spares most look-ups.
	starts *[1 << 10]uint64
}

func startBit(start string) (word int, bit uint64) {
	hash := (uint32(start[0]) | uint32(start[1])<<8 | uint32(start[2])<<16 | uint32(start[3])<<24) * 0x9E3779B1 >> 16
	return int(hash / 64), 1 << (hash % 64)
}

// add takes a form of at least [shortest] bytes.
func (f *forms) add(form string) {
	if f.byStart == nil {
		f.byStart, f.starts = map[string][]string{}, new([1 << 10]uint64)
	}
	start := form[:shortest]
	word, bit := startBit(start)
	f.starts[word] |= bit
	longestFirst := func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) }
	if at, known := slices.BinarySearchFunc(f.byStart[start], form, longestFirst); !known {
		f.byStart[start] = slices.Insert(f.byStart[start], at, form)
	}
}

// find returns where the forms are, in order. Those that overlap make one span.
func (f *forms) find(text string) (spans []span) {
	for at := 0; f.starts != nil && at+shortest <= len(text); at++ {
		start := text[at : at+shortest]
		if word, bit := startBit(start); f.starts[word]&bit == 0 {
			continue
		}
		i := slices.IndexFunc(f.byStart[start], func(form string) bool { return standsAt(text, at, form) })
		if i < 0 {
			continue
		}
		end := at + len(f.byStart[start][i])
		if last := len(spans) - 1; last >= 0 && at < spans[last].end {
			spans[last].end = max(spans[last].end, end)
		} else {
			spans = append(spans, span{start: at, end: end})
		}
	}
	return spans
}

// standsAt reports whether a form is at a place. A short one must be a word of its own.
func standsAt(text string, at int, form string) bool {
	rest, ok := strings.CutPrefix(text[at:], form)
	return ok && (len(form) >= distinctive || !endsInWord(text[:at]) && (rest == "" || !alphanumeric(rest[0])))
}

// endsInWord reports whether text ends in a letter or digit that is not the
// tail of an escape such as %20 or \n.
func endsInWord(text string) bool {
	n := len(text)
	return n > 0 && alphanumeric(text[n-1]) && (n < 2 || text[n-2] != '\\') && (n < 3 || text[n-3] != '%')
}
