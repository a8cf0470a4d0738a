package testapi

import (
	"net/http"
	"slices"
	"time"
)

// plans can be named in an order, but nobody can create one.
func plans() []any {
	return []any{
		object{"code": "starter-24", "name": "Starter", "price": 900},
		object{"code": "studio-24", "name": "Studio", "price": 2900},
	}
}

func listPlans(*call) *reply { return respond(http.StatusOK, plans()) }

func preparePaymentMethod(c *call) *reply {
	c.body["type"], c.body["status"] = c.sent["type"], "active"
	if c.sent["type"] == "card" {
		c.body["expiryMonth"] = c.sent["expiryMonth"]
	} else {
		c.body["holder"], c.body["verified"] = text(c.sent["holder"]), false
	}
	return nil
}

// retirePaymentMethod is a soft delete that says so.
func retirePaymentMethod(c *call, r *record) *reply {
	r.deleted, r.fields["status"], r.fields["deletedAt"] = true, "deleted", c.now().Format(time.RFC3339)
	return respond(http.StatusOK, r.fields)
}

// prepareOrder has two foreign keys, and two rules between fields that the
// definition does not state.
func prepareOrder(c *call) *reply {
	plan := slices.IndexFunc(plans(), func(plan any) bool { return asObject(plan)["code"] == c.body["planCode"] })
	switch {
	case len(c.mine(paymentMethod, having("id", c.body["paymentMethodId"]))) == 0:
		return invalid("paymentMethodId", "paymentMethodId does not refer to one of your payment methods")
	case plan < 0:
		return invalid("planCode", "planCode does not refer to a plan")
	case c.body["delivery"] == "ship" && c.body["address"] == nil:
		return refuse(http.StatusBadRequest, "address is required when delivery is 'ship'")
	case c.body["coupon"] != nil && c.body["giftCard"] != nil:
		return refuse(http.StatusBadRequest, "coupon and giftCard cannot be used together")
	}
	amount := 0
	for _, line := range asList(c.body["lines"]) {
		amount += whole(asObject(line)["quantity"]) * whole(asObject(plans()[plan])["price"])
	}
	c.body["status"], c.body["total"] = "pending", object{"amount": amount, "currency": "EUR"}
	return nil
}

// charge harms a payment method that was there before.
func charge(c *call, r *record) {
	for _, method := range c.where(paymentMethod, having("id", r.fields["paymentMethodId"])) {
		method.hidden["charges"] = whole(method.hidden["charges"]) + 1
	}
}
