package classify

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
)

// Pack writes a model as text in gzip. Each table is a paragraph:
//
//	mood happy sad
//	w=smile	120 -120
func (m Model) Pack() []byte {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	for _, kind := range slices.Sorted(maps.Keys(m)) {
		t := m[kind]
		fmt.Fprintln(w, kind, strings.Join(t.answers, " "))
		for _, clue := range slices.Sorted(maps.Keys(t.rows)) {
			fmt.Fprintf(w, "%s\t%s\n", clue, t.rows[clue])
		}
		fmt.Fprintln(w)
	}
	_ = w.Close() // a buffer takes every write
	return packed.Bytes()
}

// Unpack reads what [Model.Pack] wrote. It panics on anything else, so it is for a file that is built in.
func Unpack(packed []byte) Model {
	var text strings.Builder
	r, err := gzip.NewReader(bytes.NewReader(packed))
	if err == nil {
		_, err = io.Copy(&text, r) //nolint:gosec // the file is our own
	}
	if err != nil {
		panic(err)
	}
	m := Model{}
	for paragraph := range strings.SplitSeq(text.String(), "\n\n") {
		lines := strings.Split(paragraph, "\n")
		if heading := strings.Fields(lines[0]); len(heading) > 0 {
			t := table{heading[1:], make(map[string]string, len(lines))}
			for _, line := range lines[1:] {
				clue, row, _ := strings.Cut(line, "\t")
				t.rows[clue] = row
			}
			m[heading[0]] = t
		}
	}
	return m
}
