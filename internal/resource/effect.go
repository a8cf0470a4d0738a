package resource

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"assay/internal/english"
	"assay/internal/schema"
)

// Effect is what an operation does to the objects of an API.
type Effect string

// The effects. An operation in doubt is an Action, which needs an object of the run's own.
const (
	Read   Effect = "read"
	Create Effect = "create"
	Update Effect = "update"
	Delete Effect = "delete"
	Action Effect = "action"
)

// wording holds the words that say what an operation does.
type wording struct {
	// path holds the words of the last literal segment, if the path ends in one.
	path []string
	// told holds the words of the operation id and the first of the summary.
	told []string
}

func wordingOf(op *Op) wording {
	var w wording
	if len(op.Tail) > 0 {
		w.path = english.Words(op.Tail[len(op.Tail)-1])
	}
	// Some definitions name the action after the path: "/#Action=CreateQueue".
	w.path = append(w.path, english.Words(op.Path[len(op.Route()):])...)
	// An id that repeats the path, as "post_book_orders" does, adds no verb.
	route := english.Words(op.Route())
	w.told = slices.DeleteFunc(english.Words(op.ID), func(word string) bool {
		return slices.ContainsFunc(route, func(other string) bool { return english.Singular(other) == word })
	})
	summary := cmp.Or(op.Summary, op.Description)
	w.told = append(w.told, opening(summary))
	// One that is taken from Go source has its verb after the method's name: "Range gets the keys".
	if name, rest, _ := strings.Cut(summary, " "); strings.HasSuffix(op.ID, name) && readVerbs.Has(opening(rest)) {
		w.told = append(w.told, opening(rest))
	}
	return w
}

// opening returns the first word of a text, with no final s.
func opening(text string) string {
	return english.Singular(cmp.Or(english.Words(text[:min(len(text), 24)])...))
}

func (w wording) says(verbs english.Set) bool { return verbs.HasAny(w.path) || verbs.HasAny(w.told) }

// commands reports whether the path ends in a verb that the summary opens with too, as "Stop the worker" does for /stop.
func (w wording) commands() bool {
	return len(w.path) == 1 && (commandVerbs + disruptiveVerbs).HasAny(w.path) && slices.Contains(w.told, w.path[0])
}

// consumes reports whether the path and the summary both say that a read takes what it shows off a queue.
func consumes(op *Op) bool {
	return slices.ContainsFunc(english.Words(op.Route()), func(word string) bool {
		return queueVerbs.Has(word) && slices.Contains(english.Words(op.Summary), word) && !readVerbs.Has(opening(op.Summary))
	})
}

func (w wording) changes() bool {
	return w.says(createVerbs + updateVerbs + deleteVerbs + wipeVerbs + sessionVerbs)
}

// Commands reports whether a parameter holds a request's verb, and the verb is one that changes data.
func Commands(name string, value any) bool {
	verb, isText := value.(string)
	return isText && commandNames.Has(english.Fold(name)) &&
		(createVerbs + updateVerbs + deleteVerbs + wipeVerbs + sessionVerbs + disruptiveVerbs + actionVerbs + " del post put ").HasAny(english.Words(verb))
}

// classify gives an operation its effect, apart from the upserts.
func (m *Model) classify(op *Op) {
	w := wordingOf(op)
	route := english.Fold(op.Route())
	signsOut := strings.Contains(route, "logout") || strings.Contains(route, "signout")
	switch op.Method {
	case http.MethodGet, http.MethodHead, http.MethodOptions, http.MethodTrace, "QUERY":
		op.Effect = Read
		if len(w.path) > 0 && (deleteVerbs+wipeVerbs+sessionVerbs).HasAny([]string{w.path[0], w.path[len(w.path)-1]}) && !isPlural(w.path) || signsOut || w.commands() || consumes(op) {
			op.Effect = Action
		}
	case http.MethodDelete:
		op.Effect = Delete
	case http.MethodPost:
		op.Effect = m.postEffect(op, w)
	case http.MethodPut, http.MethodPatch:
		op.Effect = Update
		if (actionVerbs + disruptiveVerbs + wipeVerbs + sessionVerbs).HasAny(w.path) {
			op.Effect = Action
		}
	default:
		op.Effect = Action
	}
	if op.Effect == Read {
		return
	}
	op.Names = op.Effect == Create && op.OnItem()
	op.Governs = slices.ContainsFunc(append(strings.Split(op.Collection, "/"), strings.ReplaceAll(op.Collection, "/", "")), func(noun string) bool {
		return slices.ContainsFunc(strings.Fields(string(governingNouns)), func(rule string) bool { return strings.HasSuffix(noun, rule) })
	})
	// A collection whose keys are a fixed list, as in /rules/{kind}, holds settings.
	op.Governs = op.Governs || slices.ContainsFunc(op.Peers(), func(peer *Op) bool { return strings.HasPrefix(peer.Route(), op.Route()+"/{") })
	op.Displaces = op.Effect != Delete && len(w.path) > 0 && (displacingWords.Has(w.path[len(w.path)-1]) || slices.Contains(w.path, "system"))
	op.Disrupts = op.Effect == Delete || op.Effect != Create && w.says(disruptiveVerbs+wipeVerbs+sessionVerbs)
	op.EndsSession = op.Effect != Create && (signsOut || w.says(sessionVerbs) || strings.Contains(route, "password") ||
		op.Effect == Delete && (op.Account && len(op.Tail) > 0 && accountRoots.HasAny(w.path) || strings.Contains(route, "session") || strings.Contains(route, "token")))
}

func (m *Model) postEffect(op *Op, w wording) Effect {
	created := op.documents(http.StatusCreated)
	holdsItems := m.holdsItems(op.shape) && !op.OnItem()
	shown, readable := m.shows(op.shape)
	switch {
	case deleteVerbs.HasAny(w.path), deleteVerbs.HasAny(w.told) && !created:
		return Delete
	case (wipeVerbs + sessionVerbs).HasAny(w.path) && (!holdsItems || !isPlural(w.path)), (wipeVerbs + sessionVerbs).HasAny(w.told):
		return Action
	case w.says(readVerbs) && !w.changes() && !created && !w.says(disruptiveVerbs) && (op.Body != nil || readVerbs.HasAny(w.path)):
		return Read
	case op.OnItem() && (wipeVerbs + sessionVerbs + actionVerbs).HasAny(op.Target().Kind.Nouns) && op.Peer(Delete) == nil && !created:
		return Action
	case op.OnItem():
		if (w.says(createVerbs) || w.says("start") && op.Body != nil || created && !w.says(updateVerbs)) && !op.takesAssignedID() {
			return Create
		}
		return Update
	case holdsItems && (isPlural(w.path) || created || op.Body != nil && !actionVerbs.HasAny(w.path)) && (created || !w.says(updateVerbs) || w.says(createVerbs)) && !updateVerbs.HasAny(w.path):
		return Create
	case slices.ContainsFunc(op.Tail, isSingleton) && shown != schema.Array, shown == schema.Object && !created, w.says(updateVerbs) && !w.says(createVerbs):
		return Update
	case (actionVerbs + disruptiveVerbs).HasAny(w.path) && !isPlural(w.path) && !createVerbs.HasAny(w.path):
		return Action
	case w.says(createVerbs) && (op.Body != nil || created), created && (op.Body != nil || isPlural(w.path)):
		return Create
	case isPlural(w.path) && op.Body != nil && readable && !w.says(actionVerbs+disruptiveVerbs):
		return Create
	}
	return Action
}

// classifyUpsert finds the writes that create under a name which the client chooses.
func (m *Model) classifyUpsert(op *Op) {
	upserts := op.Method == http.MethodPut || op.Method == http.MethodPost && op.Effect == Update && op.Peer(Delete) != nil && op.Body != nil
	if !upserts {
		return
	}
	if !op.OnItem() {
		media := op.Body.Preferred()
		if m.holdsItems(op.shape) && op.Peer(Create) == nil && media != nil && media.Schema.Kind() == schema.Object && strings.Contains(strings.ToLower(op.Summary+op.ID), "create") {
			op.Effect = Create
		}
		return
	}
	w := wordingOf(op)
	madeElsewhere := op.Peer(Create) != nil || slices.ContainsFunc(m.byShape[op.Collection], func(o *Op) bool { return o.Effect == Create })
	creates := w.says(createVerbs) || strings.Contains(strings.ToLower(op.Summary), "create") || op.documents(http.StatusCreated)
	if !madeElsewhere && (creates || !w.says(updateVerbs) || op.Peer(Delete) != nil && !op.Disrupts) {
		op.Effect, op.Names, op.Disrupts = Create, true, false
	}
}

// takesAssignedID reports whether the last slot is an id that a POST to the collection hands out.
func (o *Op) takesAssignedID() bool {
	params := o.Target().Params
	_, handle := split(params[len(params)-1].Name)
	return idWords.Has(handle) && slices.ContainsFunc(o.model.byShape[o.Collection], func(other *Op) bool { return other.Method == http.MethodPost })
}

func (m *Model) holdsItems(collection string) bool { return m.collections[collection] }

// shows returns the type that the definition gives to what a GET of a path
// answers, out of its envelope, and whether there is such a GET.
func (m *Model) shows(shape string) (schema.Type, bool) {
	for _, op := range m.byShape[shape] {
		if op.Method == http.MethodGet {
			s := schema.Flatten(op.AnswerSchema())
			if slices.ContainsFunc(s.Properties, func(p schema.Property) bool {
				return p.Schema.Kind() == schema.Array && Wraps(p.Name, phrase(subject(shape[strings.LastIndexByte(shape, '/')+1:])))
			}) {
				return schema.Array, true
			}
			return s.Kind(), true
		}
	}
	return 0, false
}

func isSingleton(literal string) bool {
	nouns := phrase(english.Words(literal))
	return len(nouns) > 0 && singletons.Has(nouns[len(nouns)-1])
}

func isPlural(words []string) bool {
	return len(words) > 0 && english.Singular(words[len(words)-1]) != words[len(words)-1]
}

// documents reports whether the definition lists exactly this status.
func (o *Op) documents(status int) bool {
	response := o.Response(status)
	return response != nil && response.Status[len(response.Status)-1] <= '9'
}

// MayReuse reports whether the definition tells a new object (201) from one that
// was there already (200).
func (o *Op) MayReuse() bool {
	return o.documents(http.StatusCreated) && o.documents(http.StatusOK)
}
