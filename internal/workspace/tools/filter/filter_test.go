package filter_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"assay/internal/catalog"
	"assay/internal/property"
	"assay/internal/workspace/tools/filter"
)

func index() *filter.Index {
	c := &catalog.Catalog{}
	for _, line := range []string{
		"POST /payments billing createPayment", "GET /payments billing listPayments", "POST /payments/{id}/refunds billing refund",
		"GET /categories shop listCategories", "GET /order-items shop listItems", "GET /statuses organization getStatuses",
	} {
		f := strings.Fields(line)
		c.Operations = append(c.Operations, &catalog.Operation{Method: f[0], Path: f[1], Tags: f[2:3], ID: f[3]})
	}
	return filter.New(c)
}

func TestMatch(t *testing.T) {
	const payments = "createPayment listPayments refund"
	for text, want := range map[string]string{
		"payments": payments, "the Payment endpoints": payments, "paymnets": payments, "billing": payments, "/payments": payments,
		"POST /payments": "createPayment", "get payments": "listPayments", "create payment": "createPayment", "create_payment": "createPayment",
		"/refunds": "refund", "payment refunds": "refund", "category": "listCategories", "order items": "listItems", "orders": "listItems",
		"status": "getStatuses", "orgs": "getStatuses", "refunds and categories": "refund listCategories", "": "", "all endpoints": "",
		"invoices":          `no endpoint matches "invoices": the nearest names are billing, shop, organization`,
		"payments, invoice": `no endpoint matches "invoice": the nearest names are billing, shop, organization`,
	} {
		ops, err := index().Match(text)
		var got []string
		for _, op := range ops {
			got = append(got, op.ID)
		}
		if err != nil {
			got = append(got, err.Error())
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %v, want %s", text, got, want)
		}
	}
}

// Text that names something must never be read as "everything".
func TestAWordMatchesOrIsRefused(t *testing.T) {
	x := index()
	property.Check(t, func(t *rapid.T) {
		text := "q" + rapid.String().Draw(t, "text")
		if ops, err := x.Match(text); ops == nil && err == nil {
			t.Fatalf("%q selects all", text)
		}
	})
}

func TestSingularAndPluralFoldAlike(t *testing.T) {
	for _, pair := range []string{"status statuses", "address addresses", "category categories", "release releases", "box boxes", "pet pets", "movie movies", "case cases", "match matches", "key keys", "role roles", "alias aliases", "class classes"} {
		if one, many, _ := strings.Cut(pair, " "); filter.Fold(one) != filter.Fold(many) {
			t.Errorf("%s: %s and %s", pair, filter.Fold(one), filter.Fold(many))
		}
	}
}

func TestDoing(t *testing.T) {
	for verb, want := range map[string]string{"create": "POST /payments", "list": "GET /payments", "delete": "delete payments"} {
		if got := index().Doing(verb, "payments"); got != want {
			t.Errorf("%s: got %q, want %q", verb, got, want)
		}
	}
}

func TestTitle(t *testing.T) {
	titles := []string{"checkout v1", "late return", "late return of a van", "the refund"}
	for text, want := range map[string]string{
		"run the chekout one": "checkout v1", "run checkout v2": "", "run late return": "late return", "run the van scenario": "late return of a van", "run the other": "",
	} {
		if got, _ := filter.Title(text, titles); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}
