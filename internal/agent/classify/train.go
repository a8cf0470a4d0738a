package classify

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// An Example is a question with its right answer.
type Example struct {
	Kind           string
	Clues, Answers []string
	Right          string
	// Source names the set that it is from. A clue that few sets have tells only of those.
	Source int
}

const (
	passes = 10
	rate   = 0.15
	// dropout is the share of an example's clues that a pass leaves out, so that no answer rests on one of them.
	dropout = 0.4
	// These keep the model small: the sources that must have a clue, and its least sway.
	leastSources, leastSway = 2, 1.3
)

// Train fits a model to examples. The same examples give the same model.
func Train(examples []Example) Model {
	byKind := map[string][]Example{}
	for _, e := range examples {
		byKind[e.Kind] = append(byKind[e.Kind], e)
	}
	m := Model{}
	for kind, examples := range byKind {
		m[kind] = fit(examples)
	}
	return m
}

// A row holds a clue's weight for each answer, the sum of the squares of its changes so far, and how many examples have it.
type row struct {
	values, squares []float64
	count           float64
}

// isSlight reports whether a clue sways too few answers, by too little, to be kept.
func (r *row) isSlight() bool {
	return (slices.Max(r.values)-slices.Min(r.values))*math.Sqrt(r.count) < leastSway
}

// String scales the weights down, since none is left out once training is over.
func (r *row) String() string {
	weights := make([]string, len(r.values))
	for i, value := range r.values {
		weights[i] = strconv.Itoa(2 * int(math.Round(50*value*(1-dropout)))) // even numbers pack better
	}
	return strings.Join(weights, " ")
}

// fit descends the gradient, with steps that shrink for each weight as it is changed (AdaGrad).
func fit(examples []Example) table {
	var answers []string
	for _, e := range examples {
		answers = append(answers, slices.DeleteFunc(slices.Clone(e.Answers), func(a string) bool { return slices.Contains(answers, a) })...)
	}
	rows, rowsOf := tabulate(examples, len(answers))
	random := rand.New(rand.NewPCG(1, 1)) //nolint:gosec // seeded, so that training can be repeated
	for pass := range passes {
		// Clues that count for little are dropped half way, so that the others can make up for them.
		if pass == passes/2 {
			for i := range rowsOf {
				rowsOf[i] = slices.DeleteFunc(rowsOf[i], (*row).isSlight)
			}
		}
		for _, i := range random.Perm(len(examples)) {
			shown := slices.DeleteFunc(slices.Clone(rowsOf[i]), func(*row) bool { return random.Float64() < dropout })
			examples[i].correct(shown, answers)
		}
	}
	kept := table{answers, map[string]string{}}
	for clue, r := range rows {
		if !r.isSlight() {
			kept.rows[clue] = r.String()
		} else if strings.HasPrefix(clue, Word) {
			kept.rows[clue] = "" // it is known to count for nothing
		}
	}
	return kept
}

// tabulate makes a row for each clue that enough sources have, and lists the rows of each example.
func tabulate(examples []Example, answers int) (map[string]*row, [][]*row) {
	sources := map[string][]int{}
	for _, e := range examples {
		for _, clue := range e.Clues {
			if seen := sources[clue]; len(seen) < leastSources && !slices.Contains(seen, e.Source) {
				sources[clue] = append(seen, e.Source)
			}
		}
	}
	rows, rowsOf := map[string]*row{}, make([][]*row, len(examples))
	for i, e := range examples {
		for _, clue := range e.Clues {
			if rare := len(sources[clue]) < leastSources; rare && strings.HasPrefix(clue, Word) {
				clue = Word
			} else if rare {
				continue
			}
			if rows[clue] == nil {
				rows[clue] = &row{values: make([]float64, answers), squares: make([]float64, answers)}
			}
			rows[clue].count++
			rowsOf[i] = append(rowsOf[i], rows[clue])
		}
	}
	return rows, rowsOf
}

// correct moves the rows of some clues towards the right answer.
func (e Example) correct(rows []*row, all []string) {
	columns, scores := make([]int, len(e.Answers)), make([]float64, len(e.Answers))
	for i, answer := range e.Answers {
		columns[i] = slices.Index(all, answer)
		for _, r := range rows {
			scores[i] += r.values[columns[i]]
		}
	}
	for i, excess := range softmax(scores) {
		if e.Answers[i] == e.Right {
			excess--
		}
		if math.Abs(excess) < 1e-4 {
			continue
		}
		for _, r := range rows {
			r.squares[columns[i]] += excess * excess
			r.values[columns[i]] -= rate * excess / math.Sqrt(r.squares[columns[i]]+0.1)
		}
	}
}
