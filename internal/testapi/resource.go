package testapi

import (
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
)

// find returns the object of a kind that the path names. What belongs to someone
// else is not found, unless it is public.
func (c *call) find(k kind) (*record, *reply) {
	found := c.where(k, func(r *record) bool {
		return r.id == c.request.PathValue(k.param()) && c.sees(r) && c.isUnderPath(r) &&
			(c.request.Method != http.MethodGet || !c.now().Before(r.readyAt))
	})
	switch {
	case len(found) == 0 || c.lapses(findWhatIsNew) && !found[0].seeded:
		return nil, refuse(http.StatusNotFound, "no such "+string(k))
	case k == article && c.request.Method != http.MethodGet && found[0].owner != c.user:
		return nil, refuse(http.StatusForbidden, "only its author may change an article")
	}
	return found[0], nil
}

func (c *call) sees(r *record) bool {
	return r.owner == c.user || r.kind == article || c.lapses(checkOwner)
}

func (c *call) isUnderPath(r *record) bool {
	for r = r.parent; r != nil && !c.lapses(checkParent); r = r.parent {
		if r.id != c.request.PathValue(r.kind.param()) {
			return false
		}
	}
	return true
}

// mine returns the caller's objects of a kind that pass a test.
func (c *call) mine(k kind, keep func(*record) bool) []*record {
	return c.where(k, func(r *record) bool { return r.owner == c.user && !r.deleted && keep(r) })
}

// having tests a field for a text.
func having(name string, value any) func(*record) bool {
	return func(r *record) bool { return r.fields[name] == text(value) }
}

// on serves an operation on the object that the path names. For no kind, that is
// the nil parent of a top-level collection.
func on(k kind, handle func(*call, *record) *reply) handler {
	return func(c *call) *reply {
		if k == "" {
			return handle(c, nil)
		}
		r, refusal := c.find(k)
		if refusal != nil {
			return refusal
		}
		return handle(c, r)
	}
}

func read(k kind) handler {
	return on(k, func(_ *call, r *record) *reply { return respond(http.StatusOK, r.fields) })
}

func update(k kind) handler {
	return on(k, func(c *call, r *record) *reply {
		updated := maps.Clone(r.fields)
		maps.Copy(updated, c.body)
		answer := respond(http.StatusOK, updated)
		if c.lapses(storeSummary) {
			if updated["summary"] = r.fields["summary"]; updated["summary"] == nil {
				delete(updated, "summary")
			}
		}
		if !c.lapses(storeUpdate) {
			r.fields = updated
		}
		return answer
	})
}

func remove(k kind) handler {
	return on(k, func(c *call, r *record) *reply {
		if r.deleted = true; !c.lapses(forgetDeleted) {
			c.drop(r)
		}
		return done()
	})
}

// create stores the body as a new object. Prepare may complete it, or refuse.
func create(k kind, prepare func(*call) *reply) handler {
	return on(k.parent(), func(c *call, parent *record) *reply {
		if prepare != nil {
			if refusal := prepare(c); refusal != nil {
				return refusal
			}
		}
		return c.created(c.insert(k, c.user, parent, c.body))
	})
}

func (c *call) created(r *record) *reply {
	return respond(http.StatusCreated, r.fields).with("Location", strings.TrimSuffix(c.request.URL.Path, "/"+r.id)+"/"+r.id)
}

// list serves a collection, newest first: in pages if it takes a limit, and else
// as a bare array.
func list(k kind) handler {
	return on(k.parent(), func(c *call, parent *record) *reply {
		found := c.where(k, func(r *record) bool {
			return c.sees(r) && r.parent == parent && !r.deleted && !c.now().Before(r.readyAt) &&
				(c.params["status"] == nil || r.fields["status"] == c.params["status"]) &&
				strings.Contains(text(r.fields["title"]), text(c.params["q"]))
		})
		if c.params["limit"] == nil {
			return respond(http.StatusOK, newestFirst(found))
		}
		return paged(found, whole(c.params["page"]), whole(c.params["limit"]))
	})
}

func newestFirst(records []*record) []any {
	items := []any{}
	for _, r := range slices.Backward(records) {
		items = append(items, r.fields)
	}
	return items
}

func paged(records []*record, number, size int) *reply {
	items := newestFirst(records)
	from, to := min((number-1)*size, len(items)), min(number*size, len(items))
	paging := object{"total": len(items), "nextPage": nil}
	if to < len(items) {
		paging["nextPage"] = number + 1
	}
	return respond(http.StatusOK, object{"data": items[from:to], "paging": paging}).with("X-Total-Count", strconv.Itoa(len(items)))
}

// transition moves an object from one status to the next.
func transition(k kind, from, to string, effect func(*call, *record)) handler {
	return on(k, func(c *call, r *record) *reply {
		if r.fields["status"] != from {
			return refuse(http.StatusConflict, "the "+string(k)+" is "+text(r.fields["status"])+", but must be "+from)
		}
		if r.fields["status"] = to; effect != nil {
			effect(c, r)
		}
		return respond(http.StatusOK, r.fields)
	})
}
