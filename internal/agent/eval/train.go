package eval

import (
	"cmp"
	"slices"
	"strings"

	"assay/internal/agent/classify"
	"assay/internal/agent/router"
	"assay/internal/catalog"
	"assay/internal/workspace/tools"
	"assay/internal/workspace/tools/filter"
)

//go:generate go run ./train ../router/weights.gz

// Train fits the router's classifier to labelled requests. It does so twice,
// since a follow-up can only be learnt once the messages before it can be read.
func Train(trials []Trial) classify.Model {
	var examples []classify.Example
	var model classify.Model
	for _, followUps := range []bool{false, true} {
		route := func(text string, p router.Project, m router.Memory) []router.Step {
			return router.Read(text, p, m).Steps(router.Ask(model))
		}
		for _, t := range trials {
			if (len(t.Earlier) > 0) == followUps {
				examples = append(examples, t.examples(t.memory(route))...)
			}
		}
		model = classify.Train(examples)
	}
	return model
}

// A choice is a question's kind, the answers that the label allows, and the one that is being tried.
type choice struct {
	kind    string
	allowed []string
	tried   int
}

func (c choice) answer() string { return c.allowed[c.tried] }

// search finds answers that lead the router to the labelled calls. A label does not say which words
// are the names, so it tries each way to answer in turn, those nearest to the rules first.
func (t Trial) search(message router.Message) (path []choice, found bool) {
	for range 2000 {
		asked := 0
		steps := message.Guess(func(q router.Question) (string, bool) {
			if asked++; asked > len(path) {
				path = append(path, choice{kind: q.Kind, allowed: t.allowed(q, path)})
			}
			return path[asked-1].answer(), true
		})
		if len(t.Want) == 0 || t.fits(steps) {
			return path, true
		}
		for len(path) > 0 && path[len(path)-1].tried == len(path[len(path)-1].allowed)-1 {
			path = path[:len(path)-1]
		}
		if len(path) == 0 {
			break
		}
		path[len(path)-1].tried++
	}
	return nil, false
}

// examples gives the questions of a reading with their right answers. If no reading fits, what the label says outright still holds.
func (t Trial) examples(memory router.Memory) (examples []classify.Example) {
	message := router.Read(t.Message, t.project, memory)
	path, found := t.search(message)
	if !found && len(t.Want) > 1 {
		return nil
	}
	// A label of "*" does not say which words describe a finding, and one of "none" says nothing of any argument.
	vague := slices.ContainsFunc(t.Want, func(c tools.Call) bool { return c.Arguments["finding"] == "*" })
	asked := 0
	message.Guess(func(q router.Question) (string, bool) {
		if asked++; !found {
			path = append(path, choice{kind: q.Kind, allowed: t.allowed(q, path)})
		}
		c := path[asked-1]
		outright := len(c.allowed) == 1 && q.Kind != router.Term && q.Kind != router.Finding
		told := (len(t.Want) > 0 || q.Kind == router.English || q.Kind == router.Split || q.Kind == router.Tool) && (!vague || q.Kind != router.Finding && q.Kind != router.Single)
		if told && (found || outright) {
			examples = append(examples, classify.Example{Kind: q.Kind, Clues: q.Clues(), Answers: q.Answers, Right: c.answer(), Source: t.set})
		}
		return c.answer(), true
	})
	return examples
}

func (t Trial) fits(steps []router.Step) bool {
	var calls []tools.Call
	for _, step := range steps {
		if step.Tool != "" {
			calls = append(calls, step.Call)
		}
	}
	return slices.EqualFunc(resolve(calls), resolve(t.Want), func(got, want tools.Call) bool { return got.Tool == tools.DraftScenario || t.same(got, want) })
}

// allowed lists the answers that may lead to the labelled calls, after those on the path.
func (t Trial) allowed(q router.Question, path []choice) []string {
	step, splits := -1, 0
	for _, c := range path {
		if c.kind == router.Tool {
			step++
		} else if c.kind == router.Split && c.answer() == router.Yes {
			splits++
		}
	}
	if q.Kind == router.Tool {
		step++
	}
	var want tools.Call
	if step >= 0 && step < len(t.Want) {
		want = t.Want[step]
	}
	args := want.Arguments
	// keep drops a yes that cannot be right, and a no that cannot be.
	keep := func(yes, no bool) []string {
		return slices.DeleteFunc(slices.Clone(q.Answers), func(a string) bool { return a == router.Yes && !yes || a == router.No && !no && yes })
	}
	// A follow-up need not say what the earlier run had.
	follows := len(t.Earlier) > 0 || step > 0
	switch q.Kind {
	case router.English:
		return keep(!t.foreign, false)
	case router.Split:
		return keep(splits < len(t.Want)-1, true)
	case router.Tool:
		return []string{cmp.Or(want.Tool, router.None)}
	case router.ReadOnly:
		return keep(args["read_only"] != "", follows)
	case router.Category:
		return keep(t.sides(q.Kind, q.Subject, args) != nil, follows)
	case router.Term: // a name that the API lacks must be taken for one
		return keep(t.sides(q.Kind, q.Subject, args) != nil, !t.lacks(args["endpoint_filter"], q.Subject) && !t.lacks(args["exclude"], q.Subject))
	case router.Finding:
		if has(args["finding"], q.Subject) {
			return []string{router.Yes, router.No}
		}
		return keep(t.sides(q.Kind, q.Subject, args) != nil, true)
	case router.Side:
		kind, subject, _ := strings.Cut(q.Subject, " ")
		if sides := t.sides(kind, subject, args); len(sides) == 1 {
			return sides
		}
	}
	return q.Answers
}

// sides lists what a word or a category may be to a call with these arguments.
func (t Trial) sides(kind, subject string, args tools.Arguments) (sides []string) {
	named, _ := t.project.Index.Match(subject)
	within := func(label string) bool {
		labelled, err := t.project.Index.Match(label)
		return err != nil && (has(label, subject) || strings.Contains(label, subject)) || slices.ContainsFunc(named, func(op *catalog.Operation) bool { return slices.Contains(labelled, op) })
	}
	var in, out bool
	switch categories := strings.Split(args["category"], ","); kind {
	case router.Category:
		in, out = slices.Contains(categories, subject), slices.Contains(categories, "-"+subject)
	case router.Term:
		in, out = within(args["endpoint_filter"]), within(args["exclude"])
	case router.Finding:
		out = strings.Trim(subject, "0123456789,") == "" || subject == "last"
		in = out || named != nil || has(args["finding"], subject)
	}
	if in {
		sides = append(sides, router.In)
	}
	if out {
		sides = append(sides, router.Out)
	}
	return sides
}

func (t Trial) lacks(label, word string) bool {
	_, err := t.project.Index.Match(label)
	return err != nil && has(label, word)
}

// has reports whether a label has a word, in any spelling.
func has(label, word string) bool {
	return slices.ContainsFunc(strings.FieldsFunc(label, func(r rune) bool { return r == ',' || r == ' ' || r == '-' }), func(w string) bool { return filter.Fold(w) == filter.Fold(word) })
}
