package watch

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"assay/internal/catalog"
	"assay/internal/session/wire"
	"assay/internal/tag"
)

// evidence is what surrounds the changes in one read of a sample.
type evidence struct {
	*sample
	// writes are the run's since the read before, and window is set if this read was made for one of them.
	writes []*write
	window *window
	// shrunk is set if the list is shorter than it was, and company if others have added to it.
	shrunk, company bool
	// earlier holds the sample's steps before this read, and changed counts the rows in which each field differs.
	earlier []*catalog.Operation
	changed map[string]int
}

// cause returns the operation that made a change, or nil if someone else may have.
// Shared servers are busy, so coming after a write is not enough.
func (w *Watch) cause(e evidence, d difference) *catalog.Operation {
	tight := e.window != nil && e.window.tight
	// The strongest evidence is in the change itself.
	for _, sent := range slices.Backward(e.writes) {
		names := d.id.key != "" && slices.Contains(sent.values, d.id.key) && (isLong(d.id.key) || tight && sent == e.window.write)
		if w.holdsValueOf(d, sent) || names && !e.busy {
			delete(e.timed, d.id)
			return sent.op
		}
	}
	if e.busy || e.company || isOfAnotherRun(e.first[d.id]) {
		return nil
	}
	// A list that the run adds to, and that stays as long, has made room.
	for _, sent := range slices.Backward(e.writes) {
		if d.after == nil && !e.shrunk && sent.path == e.path && len(e.writes) <= len(e.first) {
			return sent.op
		}
	}
	if !tight {
		return nil
	}
	if d.after == nil || slices.ContainsFunc(d.fields, func(field string) bool { return !e.moving[field] && (d.isState(field) || d.isShift(e, field)) }) {
		e.timed[d.id] = e.causes[d.id] == nil || e.timed[d.id]
		return e.window.op
	}
	// A number may move by itself, but hardly by what was sent, or after the same write twice.
	for _, field := range d.fields {
		if step, isNumber := d.step(field); isNumber && !e.moving[field] {
			if e.sentNumber(step) || slices.Contains(e.earlier, e.window.op) {
				return e.window.op
			}
			e.steps = append(e.steps, e.window.op)
			break
		}
	}
	return nil
}

// isOfAnotherRun reports whether an existing row has a word that a run made up. That run may be at work on it.
func isOfAnotherRun(r row) bool {
	for _, value := range r {
		if text, _ := value.(string); tag.Find(text) != "" {
			return true
		}
	}
	return false
}

// holdsValueOf reports whether an object now has a name that a write made up.
func (w *Watch) holdsValueOf(d difference, sent *write) bool {
	return slices.ContainsFunc(d.fields, func(field string) bool {
		token := w.Tag.TokenIn(d.after[field])
		return token != "" && slices.ContainsFunc(sent.values, func(value string) bool { return w.Tag.TokenIn(value) == token })
	})
}

// sentNumber reports whether the write that a read follows had an amount that no count would move by.
func (e evidence) sentNumber(step float64) bool {
	step = math.Abs(step)
	return e.window != nil && step > float64(len(e.writes)) && slices.Contains(e.window.values, strconv.FormatFloat(step, 'f', -1, 64))
}

// step says by how much a number has changed, if the field holds one.
func (d difference) step(field string) (float64, bool) {
	was, wasErr := strconv.ParseFloat(wire.Text(d.before[field]), 64)
	is, isErr := strconv.ParseFloat(wire.Text(d.after[field]), 64)
	return is - was, wasErr == nil && isErr == nil
}

// isState reports whether a field has changed as a server's own rules change one: a
// switch, a link, or one word for another. New prose has an author.
func (d difference) isState(field string) bool {
	isWord := func(value any) bool {
		text, isText := value.(string)
		oneCase := text == strings.ToLower(text) || text == strings.ToUpper(text)
		return !isText || oneCase && len(text) < 24 && !strings.ContainsAny(text, " 0123456789")
	}
	_, isNumber := d.step(field)
	return !isNumber && (d.after[field] == nil || d.before[field] == nil || isWord(d.before[field]) && isWord(d.after[field]))
}

// isShift reports whether a number has moved in several rows at once, as positions do.
func (d difference) isShift(e evidence, field string) bool {
	_, isNumber := d.step(field)
	return isNumber && e.changed[field] > 1
}
