package classify_test

import (
	"bytes"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"assay/internal/agent/classify"
	"assay/internal/property"
)

var moods = []string{"happy", "sad"}

// examples repeats each mood's clues for several sources.
func examples(happy, sad []string) (all []classify.Example) {
	for source := range 20 {
		for i, clues := range [][]string{happy, sad} {
			all = append(all, classify.Example{Kind: "mood", Clues: clues, Answers: moods, Right: moods[i], Source: source})
		}
	}
	return all
}

func TestAModelLearnsAndOutlastsPacking(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		clues := rapid.SliceOfNDistinct(rapid.StringMatching(`[\pL=? ]{1,6}`), 3, 3, rapid.ID).Draw(t, "clues")
		taught := examples([]string{clues[0], clues[2]}, []string{clues[1], clues[2]})
		trained := classify.Train(taught)
		unpacked := classify.Unpack(trained.Pack())
		for i := range moods {
			odds := unpacked.Odds("mood", clues[i:i+1], moods)
			if odds[i] < 0.7 || !slices.Equal(odds, trained.Odds("mood", clues[i:i+1], moods)) {
				t.Fatalf("%q gives %v", clues[i], odds)
			}
		}
		if !bytes.Equal(unpacked.Pack(), classify.Train(taught).Pack()) {
			t.Fatal("the same examples gave another model")
		}
	})
}

func TestAWordOfOneSourceTeachesWhatNewWordsMean(t *testing.T) {
	taught := examples(nil, []string{classify.Word + "rain"})
	for i := range taught {
		if taught[i].Right == "happy" {
			taught[i].Clues = []string{classify.Word + string(rune('a'+i))}
		}
	}
	m := classify.Train(taught)
	if odds := m.Odds("mood", []string{classify.Word + "unheard"}, moods); odds[0] < 0.7 || m.Knows("mood", classify.Word+"a") {
		t.Errorf("a new word gives %v", odds)
	}
}
