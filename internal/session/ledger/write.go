package ledger

import (
	"slices"
	"strings"

	"assay/internal/english"
	"assay/internal/resource"
	"assay/internal/schema"
	"assay/internal/session"
)

// wrote records what a successful write did to the objects that it named.
func (l *Ledger) wrote(op *resource.Op, scope []Binding, ex *session.Exchange, s sent, found Contents) {
	if ex.As != session.Main {
		return // its 2xx may have changed nothing
	}
	for _, b := range scope {
		if b.Object != nil && !slices.Contains(b.Object.touched, op) {
			b.Object.touched = append(b.Object.touched, op)
		}
	}
	for _, used := range s.uses {
		if !slices.Contains(used.touched, op) {
			used.touched = append(used.touched, op)
		}
	}
	var target Binding
	if len(scope) > 0 {
		target = scope[len(scope)-1]
	}
	o := target.Object
	switch {
	case op.Effect == resource.Delete && !op.OnItem():
		if subject := op.Subject(); subject != nil {
			for _, named := range s.uses {
				if named.Nouns.Affinity(op.Nouns) > 0 && (len(scope) == 0 || named.Collection == op.Collection) {
					named.Forget()
				}
			}
		}
	case o == nil || op.Effect == resource.Create:
	case op.Effect == resource.Delete:
		if o.Collection == op.Collection || !target.Slot.Link && slices.Contains(target.Slot.Makers, o.Maker) {
			o.Forget()
		}
	case target.Origin == Made:
		l.changed(op, target, ex, s.fresh, found)
	}
}

// changed follows an object of the run through an update, which may move it.
func (l *Ledger) changed(op *resource.Op, target Binding, ex *session.Exchange, fresh []string, found Contents) {
	o := target.Object
	for _, token := range fresh {
		if op.OnItem() || op.Disrupts {
			o.tokens, l.byToken[token] = append(o.tokens, token), append(l.byToken[token], o)
		}
	}
	if len(found.Items) == 1 && schema.TypeOf(found.Items[0]) == schema.Object {
		attrs := l.attrsOf(found.Items[0])
		mine, theirs := identityOf(o.attrs, o.Nouns), identityOf(attrs, o.Nouns)
		if !op.OnItem() && mine != nil && theirs != nil && mine.path == theirs.path && mine.text == theirs.text && alike(o.attrs, attrs) {
			l.set(o, attrs)
		}
	}
	address := o.attr(target.via)
	if address == nil || address.token == "" {
		return
	}
	op.Walk(ex.Input, func(f *resource.Field, value any) bool {
		name := strings.TrimPrefix(english.Fold(f.Name), "new")
		renames := f.Role == resource.Label && !strings.Contains(f.Path, ".") && (name == address.Name || name == "name" && (address.declared || op.Disrupts))
		if renames && slices.Contains(fresh, l.tokenIn(value)) {
			l.rename(o, address.value, value)
		}
		return true
	})
}

// rename replaces a name. The old one is kept as a second guess, since an API
// may accept a new name and ignore it.
func (l *Ledger) rename(o *Object, from, to any) {
	var attrs []attr
	for _, a := range o.attrs {
		if a.Holder == nil && a.value == from && !strings.HasPrefix(a.path, former) {
			old, renamed := a, l.newAttr(a.naming, a.path, to)
			old.path = former + a.path
			if o.attr(old.path) == nil {
				attrs = append(attrs, old)
			}
			attrs = append(attrs, renamed)
		}
	}
	l.set(o, attrs)
}

// former begins the path of an attribute that holds an earlier name.
const former = "former "
