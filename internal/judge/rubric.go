package judge

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"assay/internal/config"
	"assay/internal/suggest"
)

// A Rubric is what a reply is scored on.
type Rubric struct {
	Name string
	// Instructions tell the model what the reply is for.
	Instructions string
	Dimensions   []Dimension
	// Gates apply where a case sets none.
	Gates Gates
	// NeedsContext marks a rubric that holds the reply against supplied data.
	NeedsContext bool
}

// A Dimension is one question about a reply.
type Dimension struct {
	Name, Question string
	// Anchors describe what earns a score.
	Anchors map[int]string
}

// The ends and the middle of the scale.
const (
	lowest   = 1
	doubtful = 3
	highest  = 5
)

// Find returns the rubric of that name, from the user's own or else the built-in ones.
func Find(name string, own map[string]config.Rubric) (Rubric, error) {
	name = cmp.Or(name, "default")
	if r, ok := own[name]; ok {
		return declared(name, r), nil
	}
	names := slices.Collect(maps.Keys(own))
	for _, r := range builtIn() {
		if r.Name == name {
			return r, nil
		}
		names = append(names, r.Name)
	}
	return Rubric{}, fmt.Errorf("there is no rubric %q: %s", name, suggest.Hint(name, names))
}

func declared(name string, from config.Rubric) Rubric {
	r := Rubric{Name: name, Instructions: from.Instructions, Gates: Gates{from.Mean, from.Each, from.Min}}
	for _, name := range slices.Sorted(maps.Keys(from.Dimensions)) {
		d := from.Dimensions[name]
		r.Dimensions = append(r.Dimensions, Dimension{name, d.Description, d.Anchors})
	}
	return r
}

func (r Rubric) check() error {
	if len(r.Dimensions) == 0 {
		return fmt.Errorf("rubric %s has no dimensions", r.Name)
	}
	for i, d := range r.Dimensions {
		switch {
		case d.Name == "" || d.Question == "" && len(d.Anchors) == 0:
			return fmt.Errorf("dimension %d of rubric %s needs a name, and a question or anchors", i+1, r.Name)
		case slices.Index(r.Names(), d.Name) != i:
			return fmt.Errorf("rubric %s has the dimension %s twice", r.Name, d.Name)
		}
		for score := range d.Anchors {
			if score < lowest || score > highest {
				return fmt.Errorf("dimension %s describes the score %d, but scores go from %d to %d", d.Name, score, lowest, highest)
			}
		}
	}
	return r.Gates.check(r)
}

// Names lists the rubric's dimensions.
func (r Rubric) Names() []string {
	names := make([]string, len(r.Dimensions))
	for i, d := range r.Dimensions {
		names[i] = d.Name
	}
	return names
}

// ask puts the dimension to the model, with its scale spelt out.
func (d Dimension) ask() string {
	anchors := map[int]string{lowest: "not at all", highest: "fully"}
	maps.Copy(anchors, d.Anchors)
	lines := []string{fmt.Sprintf("Score the reply's %s. %s", d.Name, d.Question)}
	for _, score := range slices.Sorted(maps.Keys(anchors)) {
		lines = append(lines, fmt.Sprintf("%d: %s", score, anchors[score]))
	}
	return strings.Join(lines, "\n")
}
