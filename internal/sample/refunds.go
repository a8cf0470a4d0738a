package sample

import (
	"net/http"
	"strconv"
)

const (
	maxRefunds = 100 // of one payment
	// rounding absorbs binary fractions, so that 0.1 and 0.2 refund 0.3 exactly.
	rounding = 1e-7
)

type refund struct {
	ID        string  `json:"id"`
	PaymentID string  `json:"paymentId"`
	Amount    float64 `json:"amount"`
	Reason    string  `json:"reason,omitempty"`
	CreatedAt string  `json:"createdAt"`
}

func (p *payment) refundable() float64 {
	left := p.Amount
	for _, r := range p.refunds {
		left -= r.Amount
	}
	return max(left, 0)
}

func (l *ledger) createRefund(r *http.Request) answer {
	in := readBody(r)
	made := refund{Amount: in.amount(), Reason: in.choice("reason", "duplicate", "fraud", "requested"), CreatedAt: now()}
	return l.withPayment(r, func(p *payment) answer {
		switch {
		case in.refusal != nil:
			return *in.refusal
		case made.Amount > p.refundable()+rounding:
			return refuse(http.StatusConflict, "amount must be at most %.2f, which is what is left of the payment", p.refundable())
		case len(p.refunds) == maxRefunds:
			return refuse(http.StatusConflict, "the payment already has %d refunds", maxRefunds)
		}
		made.ID, made.PaymentID = "re_"+strconv.Itoa(l.reserve()), p.ID
		if l.byID[p.ID] == nil { // making room took the payment itself
			l.size--
			return refuse(http.StatusNotFound, "there is no such payment")
		}
		p.refunds = append(p.refunds, made)
		p.Status = "partly_refunded"
		if p.refundable() < rounding {
			p.Status = "refunded"
		}
		return answer{status: http.StatusCreated, body: made}
	})
}

func (l *ledger) listRefunds(r *http.Request) answer {
	return l.withPayment(r, func(p *payment) answer {
		return answer{status: http.StatusOK, body: append([]refund{}, p.refunds...)}
	})
}
