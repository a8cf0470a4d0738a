package sample

import (
	"cmp"
	"container/list"
	"net/http"
	"net/url"
	"strconv"
	"sync"
	"time"
)

// capacity bounds the payments and refunds kept, so that a load test cannot
// fill the memory. Past it, the oldest payments go, except those still in use.
const capacity = 100_000

type payment struct {
	ID string `json:"id"`
	// PaymentID is a string, except in the answer that has the second bug.
	PaymentID   any     `json:"paymentId"`
	Amount      float64 `json:"amount"`
	Currency    string  `json:"currency"`
	Description *string `json:"description,omitempty"`
	Status      string  `json:"status"`
	CreatedAt   string  `json:"createdAt"`

	number  int
	refunds []refund
	used    bool // since it last came up to be forgotten
}

// ledger holds the payments, the newest at the front.
type ledger struct {
	mu       sync.Mutex
	payments *list.List
	byID     map[string]*list.Element
	size     int // payments and refunds
	last     int // the number last given to either
}

func newLedger() *ledger {
	return &ledger{payments: list.New(), byID: map[string]*list.Element{}, last: 1000}
}

func now() string { return time.Now().UTC().Format(time.RFC3339) }

func (l *ledger) createPayment(r *http.Request) answer {
	in := readBody(r)
	p := payment{
		Amount:      in.amount(),
		Currency:    cmp.Or(in.currency(), "EUR"), // The first bug: currency is required.
		Description: in.text("description", 140),
		Status:      "captured",
		CreatedAt:   now(),
	}
	if in.refusal != nil {
		return *in.refusal
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	p.number = l.reserve()
	p.ID = strconv.Itoa(p.number)
	p.PaymentID = p.ID
	l.byID[p.ID] = l.payments.PushFront(&p)
	return answer{status: http.StatusCreated, body: p}.with("Location", "/payments/"+p.ID)
}

// reserve makes room for one more object, and returns its number.
func (l *ledger) reserve() int {
	for next := l.payments.Back(); l.size >= capacity; {
		e := cmp.Or(next, l.payments.Back())
		next = e.Prev()
		if p := e.Value.(*payment); p.used {
			p.used = false
		} else {
			l.forget(p)
		}
	}
	l.size++
	l.last++
	return l.last
}

func (l *ledger) forget(p *payment) {
	l.size -= 1 + len(p.refunds)
	l.payments.Remove(l.byID[p.ID])
	delete(l.byID, p.ID)
}

func (l *ledger) listPayments(r *http.Request) answer {
	limit, currency, refusal := readFilter(r.URL.RawQuery)
	if refusal != nil {
		return *refusal
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	found := make([]payment, 0, limit)
	for e := l.payments.Front(); e != nil && len(found) < limit; e = e.Next() {
		if p := e.Value.(*payment); currency == "" || p.Currency == currency {
			found = append(found, *p)
		}
	}
	return answer{status: http.StatusOK, body: found}
}

func readFilter(rawQuery string) (limit int, currency string, refusal *answer) {
	in := &input{fields: map[string]any{}}
	query, err := url.ParseQuery(rawQuery)
	if err != nil {
		in.refuse(http.StatusBadRequest, "the query is not well formed")
	}
	for _, name := range []string{"limit", "currency"} {
		if len(query[name]) > 1 {
			in.refuse(http.StatusBadRequest, "%s must be given once", name)
		}
	}
	limit = 20
	if query.Has("limit") {
		if limit, err = strconv.Atoi(query.Get("limit")); err != nil || limit < 1 || limit > 100 {
			in.refuse(http.StatusBadRequest, "limit must be an integer from 1 to 100")
		}
	}
	if query.Has("currency") {
		in.fields["currency"] = query.Get("currency")
	}
	currency = in.currency()
	return limit, currency, in.refusal
}

// withPayment answers with the payment that a path names, under the lock.
func (l *ledger) withPayment(r *http.Request, use func(*payment) answer) answer {
	l.mu.Lock()
	defer l.mu.Unlock()
	e, ok := l.byID[r.PathValue("paymentId")]
	if !ok {
		return refuse(http.StatusNotFound, "there is no such payment")
	}
	p := e.Value.(*payment)
	p.used = true
	return use(p)
}

func (l *ledger) getPayment(r *http.Request) answer {
	return l.withPayment(r, func(p *payment) answer {
		shown := *p
		shown.PaymentID = p.number // The second bug: the definition says string.
		return answer{status: http.StatusOK, body: shown}
	})
}

func (l *ledger) deletePayment(r *http.Request) answer {
	return l.withPayment(r, func(p *payment) answer {
		l.forget(p)
		return answer{status: http.StatusNoContent}
	})
}
