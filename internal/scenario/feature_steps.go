package scenario

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	messages "github.com/cucumber/messages/go/v34"

	"assay/internal/scenario/tree"
	"assay/internal/suggest"
	"assay/internal/yamlfile"
)

// checkPlaceholders refuses a <name> that is nearly a column. Any other may be markup.
func (f *feature) checkPlaceholders(line *tree.Node, columns []string) {
	for _, rest := range strings.Split(line.Text, "<")[1:] {
		name, _, closed := strings.Cut(rest, ">")
		if !closed || len(name) < 3 || slices.Contains(columns, name) {
			continue
		}
		if hint := suggest.Hint(name, columns); isNear(hint) {
			f.problems.Add(line.Within("<"+name+">"), "the examples have no column %q; %s", name, hint)
		}
	}
}

// assembly gathers the steps of one Gherkin scenario.
type assembly struct {
	*feature
	steps []*tree.Node
	// onward holds what earlier lines said of all later steps.
	onward *tree.Node
}

// scenario returns a Gherkin scenario as a YAML one. It is nil if a line is not understood.
func (f *feature) scenario(name string, pickle *messages.Pickle) *tree.Node {
	at := f.place(pickle.Location)
	a := &assembly{feature: f, onward: &tree.Node{Kind: tree.Map}}
	understood := true
	for _, s := range pickle.Steps {
		written := f.steps[s.AstNodeIds[0]]
		line := f.line(written, s.Text)
		steps, err := f.translate(line, written, s.Argument)
		if err != nil {
			understood = false
			f.problems.AddError(line.At, err)
		}
		for _, step := range steps {
			understood = understood && a.add(step, line, len(steps) == 1)
		}
	}
	if !understood {
		return nil
	}
	n, tags := &tree.Node{Kind: tree.Map, At: at}, &tree.Node{Kind: tree.List, At: at}
	for _, tag := range pickle.Tags {
		if tags.Items = append(tags.Items, tree.String(tag.Name, at)); tag.Name == "@skip" {
			n.Put("skip", tree.String("it has the tag @skip", at))
		}
	}
	n.Put("name", tree.String(name, at))
	n.Put("tags", tags)
	if a.steps != nil {
		n.Put("steps", &tree.Node{Kind: tree.List, Items: a.steps, At: at})
	}
	f.noteSecrets(n)
	return n
}

// translate returns the steps that a line stands for.
func (f *feature) translate(line *tree.Node, written *messages.Step, below *messages.PickleStepArgument) ([]*tree.Node, error) {
	d, args := f.book.find(line)
	if d == nil {
		return nil, line.At.Errorf("no phrase fits this step; the nearest is %q (declare your own under \"phrases\" in a YAML file beside this one)", f.book.nearest(line.Text))
	}
	uses := d.uses()
	switch {
	case below != nil && uses == nil:
		return nil, errors.New("this phrase takes no table or doc string")
	case below == nil && uses != nil && (!d.builtin || d.names == nil || strings.Contains(d.say, " with") || strings.HasSuffix(d.say, "rows")):
		return nil, errors.New("this phrase needs a table or a doc string under it")
	}
	for _, name := range uses {
		if below != nil {
			var err error
			if args[name], err = f.attachment(name, written, below); err != nil {
				return nil, err
			}
		}
	}
	for name, value := range args {
		value.Key, value.Args = tree.String(name, value.At), map[string]*tree.Node{}
		f.noteSecrets(value)
	}
	steps, err := d.expand(args, line.At)
	return steps.All(), err
}

// attachment reads what is under a line: as "doc", the text of a doc string;
// as "table", names with values; as "rows", rows under names; as "data", a table or YAML.
func (f *feature) attachment(name string, written *messages.Step, below *messages.PickleStepArgument) (*tree.Node, error) {
	doc, table := below.DocString, below.DataTable
	switch {
	case name == "doc" && doc != nil:
		return tree.String(doc.Content, f.place(written.DocString.Location)), nil
	case name == "data" && doc != nil:
		return f.parseDoc(doc.Content, written.DocString.Location)
	case name == "doc":
		return nil, errors.New("this phrase takes a doc string, not a table")
	case table == nil:
		return nil, errors.New("this phrase takes a table, not a doc string")
	}
	rows := make([][]*tree.Node, len(table.Rows))
	for i, row := range table.Rows {
		for j, cell := range row.Cells {
			rows[i] = append(rows[i], phraseValue(cell.Value, f.place(written.DataTable.Rows[i].Cells[j].Location)))
		}
	}
	if len(rows[0]) == 0 {
		return nil, errors.New("this table has no cells")
	}
	if name == "rows" {
		return records(rows), repeated(rows[0])
	}
	if len(rows[0]) != 2 {
		return nil, rows[0][0].At.Errorf("this table needs two columns: a name and its value on each row")
	}
	pairs := &tree.Node{Kind: tree.Map, At: rows[0][0].At}
	var names []*tree.Node
	for _, row := range rows {
		row[1].Key = tree.String(row[0].Text, row[0].At)
		pairs.Items, names = append(pairs.Items, row[1]), append(names, row[0])
	}
	return pairs, repeated(names)
}

// repeated refuses a name that comes twice, as only one of its values would count.
func repeated(names []*tree.Node) error {
	seen := map[string]bool{}
	for _, name := range names {
		if seen[name.Text] {
			return name.At.Errorf("this table has %q twice: keep one, or give a list in a doc string", name.Text)
		}
		seen[name.Text] = true
	}
	return nil
}

func records(rows [][]*tree.Node) *tree.Node {
	all := &tree.Node{Kind: tree.List, At: rows[0][0].At}
	for _, row := range rows[1:] {
		record := &tree.Node{Kind: tree.Map, At: row[0].At}
		for i, cell := range row {
			record.Put(rows[0][i].Text, cell)
		}
		all.Items = append(all.Items, record)
	}
	return all
}

// parseDoc reads a doc string as JSON or YAML, laid out as in the file so that places in it are right.
func (f *feature) parseDoc(content string, start *messages.Location) (*tree.Node, error) {
	indent := strings.Repeat(" ", int(start.Column)-1)
	text := indent + strings.ReplaceAll(content, "\n", "\n"+indent)
	root, err := tree.Parse(f.path, []byte(text))
	if err != nil { // its words may name a line too
		return tree.Parse(f.path, []byte(strings.Repeat("\n", int(start.Line))+text))
	}
	root.Walk(func(n *tree.Node) {
		if n.At.Line += int(start.Line); n.Key != nil {
			n.Key.At.Line += int(start.Line)
		}
	})
	return root, nil
}

// add takes in one step of a phrase, and reports whether it has a place. Alone
// is set if the phrase has no others.
func (a *assembly) add(step, line *tree.Node, alone bool) bool {
	if onward := step.Get("onward"); onward != nil {
		a.onward = overlay(a.onward, onward)
		return true
	}
	v := a.verbIn(step)
	if v == nil && step.Kind == tree.Map && a.grammar.step.Knows(step) {
		return a.amend(step, line.At)
	}
	inherited := &tree.Node{Kind: tree.Map}
	for _, entry := range a.onward.Items {
		if other := a.grammar.verb(entry.Name()); other == nil || other == v {
			inherited.Items = append(inherited.Items, entry)
		}
	}
	step = overlay(inherited, step)
	if step.Kind == tree.Map && (step.Get("name") == nil || alone) {
		step.Put("name", tree.String(tidy(line.Text), line.At))
	}
	a.steps = append(a.steps, step)
	return true
}

func (a *assembly) verbIn(step *tree.Node) *verb {
	for _, entry := range step.Entries() {
		if v := a.grammar.verb(entry.Name()); v != nil {
			return v
		}
	}
	return nil
}

// amend adds keys such as expect to the latest step that has an outcome.
func (a *assembly) amend(more *tree.Node, at yamlfile.Position) bool {
	for _, step := range slices.Backward(a.steps) {
		if v := a.verbIn(step); v == nil || v.background {
			continue
		}
		for _, entry := range more.Items {
			if earlier := step.Get(entry.Name()); earlier != nil && (entry.Name() == "expect" || entry.Name() == "cleanup") {
				entry = &tree.Node{Kind: tree.List, Key: entry.Key, At: earlier.At, Items: slices.Concat(earlier.All(), entry.All())}
			}
			step.Put(entry.Name(), entry)
		}
		return true
	}
	a.problems.Add(at, "this is about an earlier step, and there is none")
	return false
}

// overlay returns a copy of base with the entries of top, merging maps under the same key.
func overlay(base, top *tree.Node) *tree.Node {
	if base == nil || base.Kind != tree.Map || top.Kind != tree.Map {
		return top
	}
	merged := *top
	merged.Items = slices.Clone(base.Items)
	for _, entry := range top.Items {
		merged.Put(entry.Name(), overlay(base.Get(entry.Name()), entry))
	}
	merged.At = cmp.Or(top.At, base.At)
	return &merged
}
