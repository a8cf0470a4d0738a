// Package classify answers multiple-choice questions from clues, by logistic regression.
package classify

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// A Model holds a table for each kind of question.
type Model map[string]table

// A table says what each clue counts for. A row has a weight for each answer, in hundredths.
// It stays text, since a message needs few of the rows and a command should not wait for all to be parsed.
type table struct {
	answers []string
	rows    map[string]string
}

// Word starts a clue that tells something even if the model lacks it: all such count as the clue "?".
const Word = "?"

// Knows reports whether a clue counts for anything.
func (m Model) Knows(kind, clue string) bool { return m[kind].rows[clue] != "" }

// Odds gives the probability of each answer.
func (m Model) Odds(kind string, clues, answers []string) []float64 {
	t, scores := m[kind], make([]float64, len(answers))
	for _, clue := range clues {
		row, known := t.rows[clue]
		if !known && strings.HasPrefix(clue, Word) {
			row = t.rows[Word]
		}
		for column, text := range strings.Fields(row) {
			if i := slices.Index(answers, t.answers[column]); i >= 0 {
				weight, _ := strconv.Atoi(text)
				scores[i] += float64(weight) / 100
			}
		}
	}
	return softmax(scores)
}

// softmax turns scores into probabilities, in place.
func softmax(scores []float64) []float64 {
	top, sum := slices.Max(scores), 0.0
	for i, s := range scores {
		scores[i] = math.Exp(s - top)
		sum += scores[i]
	}
	for i := range scores {
		scores[i] /= sum
	}
	return scores
}
