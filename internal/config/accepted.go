package config

import (
	"strings"

	"go.yaml.in/yaml/v4"

	"assay/internal/yamlfile"
	"assay/result"
)

// Accepted describes findings that the user has chosen to live with. A finding
// must have every property that is given.
type Accepted struct {
	ID        string `yaml:"id"`
	Operation string `yaml:"operation"`
	Category  string `yaml:"category"`
	Kind      string `yaml:"kind"`
	Reason    string `yaml:"reason"`
}

// Covers reports whether the entry describes a finding.
func (a Accepted) Covers(f result.Finding) bool {
	is := func(want, got string) bool { return want == "" || want == got }
	return a.String() != "" &&
		is(a.ID, f.ID) && is(a.Operation, f.Operation) && is(a.Category, f.Category) && is(a.Kind, f.Kind)
}

// String lists the properties that are given.
func (a Accepted) String() string {
	return strings.Join(strings.Fields(a.ID+" "+a.Operation+" "+a.Category+" "+a.Kind), " ")
}

// UnmarshalFile insists on a reason, and on something to match by.
func (a *Accepted) UnmarshalFile(f *yamlfile.File, n *yaml.Node) error {
	type plain Accepted
	if n.Kind != yaml.MappingNode {
		return f.Errorf(n, "an accepted finding needs a reason: write {id: ID, reason: WHY}")
	}
	if err := f.Decode(n, (*plain)(a)); err != nil {
		return err
	}
	switch {
	case a.String() == "":
		return f.Errorf(n, "say which finding is accepted: give its id, or an operation, category or kind")
	case strings.TrimSpace(a.Reason) == "":
		return f.Errorf(n, `an accepted finding needs a reason: add "reason: WHY"`)
	}
	return nil
}
