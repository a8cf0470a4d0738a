package result

import "fmt"

// Judgement is a model's scores for one piece of text, and the verdict that
// code drew from them.
type Judgement struct {
	Verdict Verdict `json:"verdict"`
	// Reason explains any verdict but Passed.
	Reason string `json:"reason,omitempty"`
	Rubric string `json:"rubric"`
	// Model is empty when there was none to ask.
	Model string `json:"model,omitempty"`
	// Mean leaves out the dimensions that were not checked.
	Mean   float64 `json:"mean,omitempty"`
	Scores []Score `json:"scores,omitempty"`
}

// Score rates one dimension from 1 to 5.
type Score struct {
	Dimension string `json:"dimension"`
	Score     int    `json:"score"`
	// Reason holds the model's answers or its own words, unless Measured is set.
	Reason string `json:"reason"`
	// Measured marks a score that code gave, without asking the model.
	Measured bool `json:"measured,omitempty"`
	// Unchecked marks a dimension that the judge had no way to check. Its Score is 0.
	Unchecked bool `json:"unchecked,omitempty"`
}

// Mark is the score as reports show it.
func (s Score) Mark() string {
	if s.Unchecked {
		return "not checked:"
	}
	return fmt.Sprintf("%d/5", s.Score)
}

// Of is the score of a dimension, or 0 if it has none.
func (j *Judgement) Of(dimension string) int {
	for _, s := range j.Scores {
		if s.Dimension == dimension {
			return s.Score
		}
	}
	return 0
}
