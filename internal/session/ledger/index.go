package ledger

import (
	"maps"
	"slices"
)

// index holds objects by a word of theirs, oldest first.
type index map[string][]*Object

// deadKept is how many deleted objects an index keeps for each word, so that a
// request that follows a delete is still known to name the run's object.
const deadKept = 16

func (i index) add(word string, o *Object) {
	objects := i[word]
	if len(objects) > 0 && objects[len(objects)-1] == o {
		return
	}
	// Sweeping only a full list costs no more than growing it.
	if len(objects) == cap(objects) && len(objects) > deadKept {
		dead := 0
		for at, known := range slices.Backward(objects) {
			if known.Gone() || known.Orphaned() {
				if dead++; dead > deadKept {
					objects[at] = nil
				}
			}
		}
		objects = slices.DeleteFunc(objects, func(known *Object) bool { return known == nil })
		objects = slices.Grow(objects, len(objects)/2)
	}
	i[word] = append(objects, o)
}

// forgetAfter is how many newer objects a deleted one is remembered for, at least.
const forgetAfter = 500

// sweep lets go of the objects that are long deleted, and of their answers.
func (l *Ledger) sweep() {
	stale := func(o *Object) bool { return o.Number+forgetAfter < l.objects && (o.Gone() || o.Orphaned()) }
	maps.DeleteFunc(l.byKey, func(_ string, o *Object) bool { return stale(o) })
	l.made = slices.DeleteFunc(l.made, (*Object).Gone)
	for _, i := range []index{l.byToken, l.byNoun, l.byName, l.byValue} {
		for word, objects := range i {
			if i[word] = slices.DeleteFunc(objects, stale); len(i[word]) == 0 {
				delete(i, word)
			}
		}
	}
}
