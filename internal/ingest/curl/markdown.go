package curl

import (
	"regexp"
	"strings"
)

// withoutProse blanks all of a Markdown page but its commands, and keeps the numbers of the
// lines. Skipped has those that seem to hold a request. A text with no code fence stays as it is.
func withoutProse(text string) (commands string, skipped []int) {
	fence := regexp.MustCompile("(?m)^[ \t]*(```|~~~)[^`\n]*$")
	if strings.HasPrefix(text, "#!") || !fence.MatchString(text) {
		return text, nil
	}
	start := regexp.MustCompile(`(?m)^[ \t]*([$%] )?curl(\.exe)? |\A\s*([$%] )?(export )?\w+=`)
	var out strings.Builder
	line := 1
	for i, part := range fence.Split(text, -1) {
		blocks, inFence := []string{part}, i%2 == 1
		if !inFence {
			blocks = strings.SplitAfter(part, "\n\n")
		}
		for _, block := range blocks {
			length := strings.Count(block, "\n")
			if start.MatchString(block) || inFence && Recognise(block) {
				out.WriteString(block)
			} else {
				out.WriteString(strings.Repeat("\n", length))
				if at := patterns().request.FindStringIndex(block); at != nil {
					skipped = append(skipped, line+strings.Count(block[:at[0]], "\n"))
				}
			}
			line += length
		}
	}
	return out.String(), skipped
}
