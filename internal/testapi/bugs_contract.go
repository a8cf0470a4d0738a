package testapi

import (
	"fmt"
	"net/http"
)

func statusBugs() []Bug {
	return []Bug{
		{
			Name: "crash-always", Operation: "GET /reports/summary", Description: "every request gets a 500",
			crashes: func(*call) bool { return true },
		},
		{
			Name: "crash-on-optional-field", Operation: "PATCH " + commentPath, Description: "500 if the optional pinned is sent",
			crashes: func(c *call) bool { return c.body["pinned"] != nil },
		},
		{
			Name: "crash-on-query-enum-value", Operation: "GET " + projectPath + "/tasks", Description: "500 for status=done",
			crashes: func(c *call) bool { return c.params["status"] == "done" },
		},
		{
			Name: "crash-on-body-enum-value", Operation: "POST /exports", Description: "500 for the format xml",
			crashes: func(c *call) bool { return c.body["format"] == "xml" },
		},
		{
			Name: "crash-on-second-branch", Operation: "POST /search", Description: "500 for a search by tag",
			crashes: func(c *call) bool { return c.sent["by"] == "tag" },
		},
		{
			Name: "crash-on-second-media-type", Operation: "POST /articles", Description: "500 for a form",
			crashes: func(c *call) bool { return c.mediaType == mediaForm },
		},
		{
			Name: "crash-after-two-transitions", Operation: "POST " + taskPath + "/reopen", Description: "500 for a task that is done",
			crashes: func(c *call) bool {
				r, refusal := c.find(task)
				return refusal == nil && r.fields["status"] == "done"
			},
		},
		{
			Name: "undocumented-success", Operation: "POST /subscribers", Description: "answers 200, where only 201 is documented",
			after: func(_ *call, r *reply) {
				if r.ok() {
					r.status = http.StatusOK
				}
			},
		},
	}
}

func schemaBugs() []Bug {
	return []Bug{
		{
			Name: "wrong-type", Operation: "GET " + projectPath, Description: "revision is a string",
			after: inSuccess(func(o object) { o["revision"] = fmt.Sprint(o["revision"]) }),
		},
		{
			Name: "missing-property", Operation: "GET /me", Description: "the required email is missing",
			after: inSuccess(func(o object) { delete(o, "email") }),
		},
		{
			Name: "wrong-nested-type", Operation: "GET /orders/{orderId}", Description: "total.amount is a string",
			after: inSuccess(func(o object) { asObject(o["total"])["amount"] = fmt.Sprint(asObject(o["total"])["amount"]) }),
		},
		{
			Name: "wrong-only-in-list-items", Operation: "GET " + taskPath + "/comments", Description: "the items lack the required ownerId",
			after: inSuccess(func(o object) {
				for _, item := range asList(o["data"]) {
					delete(asObject(item), "ownerId")
				}
			}),
		},
		{
			Name: "wrong-in-second-branch", Operation: "GET /payment-methods/{paymentMethodId}", Description: "verified is a string, for a bank account",
			after: inSuccess(func(o object) {
				if o["type"] == "bank" {
					o["verified"] = "no"
				}
			}),
		},
		{
			Name: "wrong-format-after-transition", Operation: "POST " + taskPath + "/complete", Description: "completedAt is no date-time",
			after: inSuccess(func(o object) { o["completedAt"] = "03/01/2024 9:30 AM" }),
		},
		{
			Name: "illegal-null", Operation: "GET " + attachmentPath, Description: "caption is null if none was given",
			after: inSuccess(func(o object) {
				if _, given := o["caption"]; !given {
					o["caption"] = nil
				}
			}),
		},
		{
			Name: "value-outside-enum", Operation: "GET /subscribers/{subscriberId}", Description: "the status of a new subscriber is unlisted",
			after: inSuccess(func(o object) {
				if o["status"] == "pending" {
					o["status"] = "unconfirmed"
				}
			}),
		},
		{
			Name: "forbidden-property", Operation: "GET /health", Description: "has a property that the schema forbids",
			after: inSuccess(func(o object) { o["uptime"] = 86400 }),
		},
		{
			Name: "wrong-only-in-error", Operation: "GET /bookings/{bookingId}", Description: "the 404 has another shape",
			after: func(_ *call, r *reply) {
				if r.status == http.StatusNotFound {
					r.body = object{"error": "not found"}
				}
			},
		},
		{
			Name: "wrong-content-type", Operation: "GET /settings", Description: "JSON is served as text/plain",
			after: func(_ *call, r *reply) {
				if r.ok() {
					r.mediaType = "text/plain"
				}
			},
		},
		{
			Name: "missing-header", Operation: "GET /projects", Description: "the required X-Total-Count is missing",
			after: func(_ *call, r *reply) { r.header.Del("X-Total-Count") },
		},
	}
}

const schemas = "components/schemas/"

func requiredBugs() []Bug {
	return []Bug{
		{
			Name: "optional-top-level", Operation: "POST /projects", Description: "name may be left out",
			waives: schemas + "NewProject/required/name",
		},
		{
			Name: "optional-nested", Operation: "POST /bookings", Description: "contact.email may be left out",
			waives: schemas + "NewBooking/properties/contact/required/email",
		},
		{
			Name: "optional-in-array-item", Operation: "POST /orders", Description: "lines[].quantity may be left out",
			waives: schemas + "NewOrder/properties/lines/items/required/quantity",
		},
		{
			Name: "optional-in-second-branch", Operation: "POST /payment-methods", Description: "the holder of a bank account may be left out",
			waives: schemas + "NewBankAccount/required/holder",
		},
		{
			Name: "optional-in-optional-object", Operation: "POST " + projectPath + "/tasks", Description: "reviewer.email may be left out",
			waives: schemas + "NewTask/properties/reviewer/required/email",
		},
		{
			Name: "optional-form-field", Operation: "POST /subscribers", Description: "frequency may be left out",
			waives: schemas + "NewSubscriber/required/frequency",
		},
		{
			Name: "optional-multipart-field", Operation: "POST " + projectPath + "/attachments", Description: "purpose may be left out",
			waives: schemas + "NewAttachment/required/purpose",
		},
		{
			Name: "optional-query", Operation: "GET /reports/usage", Description: "period may be left out, behind a rate limit",
			waives: "paths/~1reports~1usage/get/parameters/0/required",
		},
		{
			Name: "optional-header", Operation: "POST /orders/{orderId}/pay", Description: "Idempotency-Key may be left out",
			waives: "paths/~1orders~1{orderId}~1pay/post/parameters/0/required",
		},
	}
}

func boundaryBugs() []Bug {
	crashIfMistyped := inRefusal(func(c *call, r *reply) {
		if c.mistyped {
			*r = *crash()
		}
	})
	return []Bug{
		{
			Name: "too-long", Operation: "POST /projects", Description: "name may be too long",
			waives: schemas + "NewProject/properties/name/maxLength",
		},
		{
			Name: "too-short-three-deep", Operation: "POST " + taskPath + "/comments", Description: "body may be too short",
			waives: schemas + "NewComment/properties/body/minLength",
		},
		{
			Name: "too-high-in-optional-field", Operation: "POST " + projectPath + "/tasks", Description: "estimate may be too high",
			waives: schemas + "NewTask/properties/estimate/maximum",
		},
		{
			Name: "too-low-in-array-item", Operation: "POST /orders", Description: "lines[].quantity may be 0",
			waives: schemas + "NewOrder/properties/lines/items/properties/quantity/minimum",
		},
		{
			Name: "too-low-after-transition", Operation: "POST /orders/{orderId}/refund", Description: "a paid order may be refunded by 0 percent",
			waives: schemas + "Refund/properties/percent/exclusiveMinimum",
		},
		{
			Name: "too-high-in-query", Operation: "GET /projects", Description: "limit may be too high",
			waives: "paths/~1projects/get/parameters/0/schema/maximum",
		},
		{
			Name: "too-many-items", Operation: "POST /articles", Description: "there may be too many keywords",
			waives: schemas + "Article/properties/keywords/maxItems",
		},
		{
			Name: "any-enum-value", Operation: "PUT " + taskPath, Description: "priority may be any text",
			waives: schemas + "TaskChange/properties/priority/enum",
		},
		{
			Name: "any-pattern-in-second-branch", Operation: "POST /payment-methods", Description: "iban may be any text",
			waives: schemas + "NewBankAccount/properties/iban/pattern",
		},
		{
			Name: "any-format", Operation: "POST /subscribers", Description: "email may be any text",
			waives: schemas + "NewSubscriber/properties/email/format",
		},
		{
			Name: "any-type", Operation: "POST /bookings", Description: "seats may be of any type",
			waives: schemas + "NewBooking/properties/seats/type",
		},
		{Name: "crash-on-wrong-type", Operation: "PATCH " + projectPath, Description: "500 for a value of the wrong type", after: crashIfMistyped},
		{Name: "crash-on-malformed-id", Operation: "GET /bookings/{bookingId}", Description: "500 for an id that is no integer", after: crashIfMistyped},
		{
			Name: "crash-on-page-zero", Operation: "GET /articles", Description: "500 for page=0",
			after: inRefusal(func(c *call, r *reply) {
				if c.request.URL.Query().Get("page") == "0" {
					*r = *crash()
				}
			}),
		},
	}
}
