package ledger

import (
	"maps"
	"slices"
)

// index holds objects by a word of theirs, oldest first.
type index map[string][]*Object

func (i index) add(word string, o *Object) {
	if objects := i[word]; len(objects) == 0 || objects[len(objects)-1] != o {
		i[word] = append(objects, o)
	}
}

// forgetAfter is how many newer objects a deleted one is remembered for, at least,
// so that a read which follows a delete is still known to be about the run's object.
const forgetAfter = 200

// sweep lets go of the objects that are long deleted, and of their answers.
func (l *Ledger) sweep() {
	stale := func(o *Object) bool {
		if o.goneBy == 0 && (o.Gone() || o.Orphaned()) {
			o.goneBy = l.objects
		}
		return 0 < o.goneBy && o.goneBy < l.objects && !o.pinned.Load()
	}
	maps.DeleteFunc(l.byKey, func(_ string, o *Object) bool { return stale(o) })
	l.made = slices.DeleteFunc(l.made, (*Object).Gone)
	for _, i := range []index{l.byToken, l.byNoun, l.byName, l.byValue, l.unproven} {
		for word, objects := range i {
			if i[word] = slices.DeleteFunc(objects, stale); len(i[word]) == 0 {
				delete(i, word)
			}
		}
	}
	l.sweepAt = l.objects + max(forgetAfter, len(l.byKey)/2) // so that sweeps cost the same for each object, however many there are
}
