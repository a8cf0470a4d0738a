package judge

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"assay/internal/suggest"
	"assay/result"
)

// Gates turn scores into a verdict. Zero values are the defaults.
type Gates struct {
	// Mean is the least mean score, 3.5 by default.
	Mean float64
	// Each is the least score of any dimension, 2 by default.
	Each int
	// Min replaces Each for the dimensions it names.
	Min map[string]int
}

func (g Gates) check(r Rubric) error {
	if g.Mean != 0 && !(g.Mean >= lowest && g.Mean <= highest) || g.Each < 0 || g.Each > highest {
		return fmt.Errorf("a gate is a score from %d to %d", lowest, highest)
	}
	for _, name := range slices.Sorted(maps.Keys(g.Min)) {
		if !slices.Contains(r.Names(), name) {
			return fmt.Errorf("rubric %s has no dimension %q: %s", r.Name, name, suggest.Hint(name, r.Names()))
		}
		if least := g.Min[name]; least < lowest || least > highest {
			return fmt.Errorf("the minimum for %s is %d, but scores go from %d to %d", name, least, lowest, highest)
		}
	}
	return nil
}

// over fills what g leaves unset from base.
func (g Gates) over(base Gates) Gates {
	least := map[string]int{}
	maps.Copy(least, base.Min)
	maps.Copy(least, g.Min)
	return Gates{cmp.Or(g.Mean, base.Mean), cmp.Or(g.Each, base.Each), least}
}

// shortfalls says which dimensions are below their gate.
func (g Gates) shortfalls(scores []result.Score) []string {
	var missed []string
	for _, s := range scores {
		if least := cmp.Or(g.Min[s.Dimension], g.Each, 2); !s.Unchecked && s.Score < least {
			missed = append(missed, fmt.Sprintf("%s is %d, below %d (%s)", s.Dimension, s.Score, least, s.Reason))
		}
	}
	return missed
}

func (g Gates) mean() float64 { return cmp.Or(g.Mean, 3.5) }
