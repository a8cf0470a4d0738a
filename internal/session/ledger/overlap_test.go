package ledger_test

import (
	"testing"

	"assay/internal/session/ledger"
)

// A list may show an object before its create is answered, or after it has been deleted.
func TestOverlappingAnswersLoseNoObject(t *testing.T) {
	const (
		listed  = `GET /boxes -> 200 [{"id":1,"name":"tools","size":30}]`
		unnamed = `POST /boxes {"size":12} -> 201 {"id":7}`
		asSent  = `GET /boxes/7 -> 200 {"id":7,"size":12}`
		shown   = `GET /boxes -> 200 [{"id":7,"size":12}]`
		both    = `GET /boxes -> 200 [{"id":8,"size":12},{"id":7,"size":12}]`
		deleted = `DELETE /boxes/7 -> 204`
		named   = `POST /boxes {"name":"OURS"} -> 201 {"id":7}`
		tagged  = `GET /boxes/7 -> 200 {"id":7,"name":"OURS"}`
		job     = `POST /boxes {"size":12} -> 202 {}`
	)
	for name, c := range map[string]struct{ steps, ours []string }{
		"an id that was listed early is given out again": {
			[]string{listed, "slow " + unnamed, shown, "arrives", asSent, deleted, named, tagged},
			[]string{"/boxes/7"},
		},
		"an id that was listed late is given out again": {
			[]string{listed, unnamed, asSent, "slow " + `GET /boxes -> 200 [{"id":7,"name":"as it was"}]`, deleted, named, tagged, "arrives", deleted, unnamed, asSent},
			[]string{"/boxes/7"},
		},
		"a twin is listed early": {
			[]string{
				listed, `POST /boxes {"name":"OURS","size":12} -> 201 {"id":6}`, `GET /boxes/6 -> 200 {"id":6,"size":12}`,
				`slow POST /boxes {"name":"OURS","size":12} -> 201 {"id":7}`, shown, "arrives", asSent,
			},
			[]string{"/boxes/6", "/boxes/7"},
		},
		"a look-alike is listed before the object that has an address": {
			[]string{
				listed, `slow POST /boxes {"size":12} -> 201@/boxes/7 {"id":7,"size":12}`, `POST /boxes {"size":12} -> 201@/boxes/8 {"id":8,"size":12}`,
				shown, "arrives", asSent, `GET /boxes/8 -> 200 {"id":8,"size":12}`,
			},
			[]string{"/boxes/7", "/boxes/8"},
		},
		"a look-alike is listed while its create is under way": {
			[]string{listed, "slow " + job, shown, "arrives", "slow " + job, both, "arrives", both},
			[]string{"/boxes/7", "/boxes/8"},
		},
		"of two look-alikes with no id, one is listed early": {
			[]string{listed, "slow " + job, shown, "arrives", job, both},
			[]string{"/boxes/7", "/boxes/8"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			h := replay(t, c.steps...)
			for _, path := range c.ours {
				if b := h.at(path); b.Origin != ledger.Made || b.Object.Gone() {
					t.Errorf("%s is not the run's to delete", path)
				}
			}
			if left := h.Ledger.Remaining(); len(left) != len(c.ours) {
				t.Errorf("the ledger has %d objects, want %d", len(left), len(c.ours))
			}
		})
	}
}
