package router

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"assay/internal/agent/classify"
)

// A Question is one decision in reading a message.
type Question struct {
	Kind string
	// Subject is the word or category in question, if there is one.
	Subject string
	// Answers starts with the one that a command would have.
	Answers []string
	clues   func() []string
}

// The kinds of question.
const (
	English  = "english"  // Is the message in English?
	Split    = "split"    // Does a new request start here?
	Tool     = "tool"     // Which tool does the request ask for?
	Term     = "term"     // Does this word name endpoints that it is about?
	Category = "category" // Is it about this category?
	Finding  = "finding"  // Does this word point at findings that it is about?
	Side     = "side"     // Are they asked for, or left out?
	Join     = "join"     // Does this term narrow the one before it?
	Action   = "action"   // Is only one thing that is done to an object meant, and which?
	ReadOnly = "readonly" // Is the run to change nothing?
	Base     = "base"     // What does the run take over from earlier turns?
	Single   = "single"   // With no finding named, is only the one under discussion meant?
)

// The answers that several kinds share.
const (
	No   = "no"
	Yes  = "yes"
	In   = "in"
	Out  = "out"
	None = "none"
)

// Clues lists what the answer may depend on, each once. It holds only while the question is being asked.
func (q Question) Clues() []string {
	// The rule's answer stands thrice, so that training seldom leaves it out.
	clues := append(q.clues(), "rule="+q.Answers[0], "rule2="+q.Answers[0], "rule3="+q.Answers[0])
	slices.Sort(clues)
	return slices.Compact(clues)
}

// An Oracle answers questions, and says whether it is sure.
type Oracle func(Question) (answer string, sure bool)

func byRule(q Question) (string, bool) { return q.Answers[0], true }

// Ask makes an oracle of a classifier. It is not sure of a message whose words are mostly new to it, as in another language.
func Ask(m classify.Model) Oracle {
	return func(q Question) (string, bool) {
		clues := q.Clues()
		odds := m.Odds(q.Kind, clues, q.Answers)
		sure := slices.Max(odds) > 0.6
		// A needless offer is soon declined. A request, or a name in one, that is passed over costs more.
		if q.Kind == Tool || q.Subject != "" && q.Answers[0] == Yes {
			odds[max(slices.Index(q.Answers, No), 0)] *= 0.3
		}
		words := slices.DeleteFunc(clues, func(clue string) bool { return !strings.HasPrefix(clue, "w=") })
		strange := slices.DeleteFunc(slices.Clone(words), func(clue string) bool { return m.Knows(q.Kind, clue) })
		best := slices.Index(odds, slices.Max(odds))
		return q.Answers[best], sure && (best == 0 || odds[best] > 0.6) && 2*len(strange) < len(words)
	}
}

// Trained is the oracle that package eval has trained on its labelled requests.
func Trained(q Question) (string, bool) { return trained()(q) }

//go:embed weights.gz
var weights []byte

var trained = sync.OnceValue(func() Oracle { return Ask(classify.Unpack(weights)) })

// ask puts a question, with the answer that a command would have first.
func (m Message) ask(q Question, rule string) string {
	q.Answers = slices.Insert(slices.DeleteFunc(q.Answers, func(a string) bool { return a == rule }), 0, rule)
	answer, _ := m.oracle(q)
	return answer
}

// whether puts a question that is answered with yes or no.
func (m Message) whether(kind, subject string, rule bool, clues func() []string) bool {
	return m.ask(Question{kind, subject, []string{No, Yes}, clues}, pick(rule, Yes, No)) == Yes
}

func pick(condition bool, then, otherwise string) string {
	if condition {
		return then
	}
	return otherwise
}
