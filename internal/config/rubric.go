package config

import (
	"maps"
	"slices"

	"go.yaml.in/yaml/v4"

	"assay/internal/suggest"
	"assay/internal/yamlfile"
)

// The ends of the judge's scale.
const lowestScore, highestScore = 1, 5

// Rubric is a user's own way to score model text.
type Rubric struct {
	// Instructions tell the judge what the text is for.
	Instructions string               `yaml:"instructions"`
	Dimensions   map[string]Dimension `yaml:"dimensions"`
	// Mean and Each replace the gates on the mean and on every score, unless 0.
	Mean float64 `yaml:"mean"`
	Each int     `yaml:"each"`
	// Min holds the lowest passing score of chosen dimensions.
	Min map[string]int `yaml:"min"`
}

// Dimension is one quality that a rubric scores from 1 to 5.
type Dimension struct {
	Description string `yaml:"description"`
	// Anchors say what scores mean.
	Anchors map[int]string `yaml:"anchors"`
}

// UnmarshalFile checks that every gate names a dimension and lies on the scale.
func (r *Rubric) UnmarshalFile(f *yamlfile.File, n *yaml.Node) error {
	type plain Rubric
	if err := f.Decode(n, (*plain)(r)); err != nil {
		return err
	}
	if len(r.Dimensions) == 0 {
		return f.Errorf(n, `a rubric needs "dimensions", each with a description`)
	}
	for key, gate := range map[string]float64{"mean": r.Mean, "each": float64(r.Each)} {
		if gate != 0 && offScale(gate) {
			return scaleError(f, yamlfile.Get(n, key))
		}
	}
	for name, gate := range r.Min {
		at := yamlfile.Get(yamlfile.Get(n, "min"), name)
		if _, ok := r.Dimensions[name]; !ok {
			return f.Errorf(at, "unknown dimension %q; %s", name, suggest.Hint(name, slices.Collect(maps.Keys(r.Dimensions))))
		}
		if offScale(float64(gate)) {
			return scaleError(f, at)
		}
	}
	return nil
}

// UnmarshalFile also takes a description on its own.
func (d *Dimension) UnmarshalFile(f *yamlfile.File, n *yaml.Node) error {
	type plain Dimension
	var into any = (*plain)(d)
	if n.Kind == yaml.ScalarNode {
		into = &d.Description
	}
	if err := f.Decode(n, into); err != nil {
		return err
	}
	if d.Description == "" && len(d.Anchors) == 0 {
		return f.Errorf(n, "a dimension needs a description or anchors, so that the judge knows what to score")
	}
	for score := range d.Anchors {
		if offScale(float64(score)) {
			return scaleError(f, yamlfile.Get(n, "anchors"))
		}
	}
	return nil
}

func offScale(score float64) bool { return score < lowestScore || score > highestScore }

func scaleError(f *yamlfile.File, n *yaml.Node) error {
	return f.Errorf(n, "scores go from %d to %d", lowestScore, highestScore)
}
