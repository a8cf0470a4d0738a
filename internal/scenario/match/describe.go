package match

import (
	"assay/internal/scenario/tree"
)

// Describe says in plain words what an expectation asks of a subject, one clause for each test.
func Describe(subject string, n *tree.Node, kind Kind) []string {
	switch {
	case n.Kind == tree.List && kind != Anything:
		return []string{subject + " is one of " + n.String()}
	case kind == Status && n.Kind == tree.Scalar:
		return []string{subject + " is " + n.Text}
	case len(n.Entries()) == 0:
		return []string{subject + " is " + n.String()}
	}
	var clauses []string
	comparison := isComparison(n)
	for _, entry := range n.Items {
		op, _ := operatorNamed(entry.Name())
		switch {
		case !comparison:
			clauses = append(clauses, Describe(subject+"."+entry.Name(), entry, Anything)...)
		case entry.Name() != "exists":
			clauses = append(clauses, subject+" "+op.words+" "+entry.String())
		case entry.Bool():
			clauses = append(clauses, subject+" is there")
		default:
			clauses = append(clauses, subject+" is not there")
		}
	}
	return clauses
}

// Fields returns the entries of an expectation that name fields, not operators.
func Fields(n *tree.Node) []*tree.Node {
	if isComparison(n) {
		return nil
	}
	return n.Entries()
}

// Schema describes an expectation to editors, under the name "matcher".
func Schema() map[string]any {
	self := tree.Defined("matcher")
	properties := map[string]any{}
	for _, name := range operatorNames() {
		op, _ := operatorNamed(name)
		properties[name] = self.Described("The value " + op.words + " this.")
	}
	return map[string]any{"properties": properties, "additionalProperties": self.Schema, "items": self.Schema}
}
