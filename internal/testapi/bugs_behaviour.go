package testapi

import (
	"maps"
	"net/http"
	"strings"
)

func authenticationBugs() []Bug {
	return []Bug{
		{Name: "anonymous-list", Operation: "GET /orders", Description: "works without credentials", skips: demandToken},
		{Name: "anonymous-delete-three-deep", Operation: "DELETE " + commentPath, Description: "works without credentials", skips: demandToken},
		{Name: "any-token-reads", Operation: "GET /payment-methods", Description: "works with a made-up token", skips: verifyToken},
		{Name: "any-token-writes", Operation: "PATCH /articles/{articleId}", Description: "works with a made-up token", skips: verifyToken},
	}
}

func authorizationBugs() []Bug {
	return []Bug{
		{Name: "other-user-reads", Operation: "GET /orders/{orderId}", Description: "anyone reads an order", skips: checkOwner},
		{Name: "other-user-downloads", Operation: "GET " + attachmentPath + "/content", Description: "anyone downloads from a private project", skips: checkOwner},
		{Name: "other-user-changes", Operation: "PATCH " + projectPath, Description: "anyone changes a project", skips: checkOwner},
		{Name: "other-user-changes-three-deep", Operation: "PATCH " + commentPath, Description: "anyone changes a comment", skips: checkOwner},
		{Name: "other-user-acts", Operation: "POST " + taskPath + "/start", Description: "anyone starts a task", skips: checkOwner},
		{Name: "other-user-deletes", Operation: "DELETE /bookings/{bookingId}", Description: "anyone deletes a booking", skips: checkOwner},
	}
}

func workflowBugs() []Bug {
	const readReminder = "GET /reminders/{reminderId}"
	return []Bug{
		{
			Name: "created-but-not-readable", Operation: "POST /reminders", Related: readReminder,
			Description: "a new reminder is never found", skips: findWhatIsNew, strikes: readReminder,
		},
		{
			Name: "update-not-stored", Operation: "PUT " + taskPath, Related: "GET " + taskPath,
			Description: "the answer shows the change, but it is not stored", skips: storeUpdate,
		},
		{
			Name: "one-field-not-stored", Operation: "PATCH /articles/{articleId}", Related: "GET /articles/{articleId}",
			Description: "the answer shows the new summary, but it is not stored", skips: storeSummary,
		},
		{
			Name: "deleted-but-readable", Operation: "DELETE " + attachmentPath, Related: "GET " + attachmentPath,
			Description: "a deleted attachment reads as before", skips: forgetDeleted,
		},
		{
			Name: "wrong-parent", Operation: "GET " + commentPath,
			Description: "a comment is found under any task", skips: checkParent,
		},
		{
			Name: "refused-but-created", Operation: "POST /monitors", Related: "GET /monitors",
			Description: "a monitor that is refused for its interval is stored all the same",
			after: inRefusal(func(c *call, r *reply) {
				if r.fields()["field"] != "intervalSeconds" {
					return
				}
				c.body["intervalSeconds"] = 60
				if c.enforce(c.op.bodies[mediaJSON], "", maps.Clone(c.body)) == nil {
					createMonitor(c)
				}
			}),
		},
	}
}

const stackTrace = `Traceback (most recent call last):
  File "/srv/workbench/bookings/views.py", line 88, in create
    booking = BookingForm(request.json).save()
  File "/srv/workbench/bookings/forms.py", line 41, in save
    raise ValidationError(self.errors)
workbench.errors.ValidationError`

func securityBugs() []Bug {
	return []Bug{
		{
			Name: "stack-trace", Operation: "POST /bookings", Description: "a refusal holds a stack trace",
			after: inRefusal(func(_ *call, r *reply) { r.fields()["debug"] = stackTrace }),
		},
		{
			Name: "database-error", Operation: "PUT /variables/{key}", Description: "a value that is too long gets the database's own error",
			after: inRefusal(func(c *call, r *reply) {
				if len(text(c.body["value"])) > 100 {
					r.fields()["message"] = "ERROR: value too long for type character varying(100) (SQLSTATE 22001)"
				}
			}),
		},
		{
			Name: "database-error-on-quote", Operation: "GET /articles", Description: "a quote in q gets the database's own error",
			after: func(c *call, r *reply) {
				if r.ok() && strings.Contains(text(c.params["q"]), "'") {
					*r = *refuse(http.StatusBadRequest, `pq: unterminated quoted string at or near "'%' ORDER BY created_at"`)
				}
			},
		},
		{
			Name: "password-hash", Operation: "GET /me", Description: "the answer holds the password's hash",
			after: inSuccess(func(o object) { o["passwordHash"] = "$2b$12$" + strings.Repeat("Zm9vYmFy", 7)[:53] }),
		},
		{
			Name: "token-echoed", Operation: "GET /jobs/{jobId}", Description: "the answer holds the caller's token",
			after: func(c *call, r *reply) {
				if r.ok() {
					r.fields()["requestedWith"] = c.token()
				}
			},
		},
		{
			Name: "write-only-returned", Operation: "GET /monitors/{monitorId}", Description: "the answer holds the writeOnly secret",
			after: func(c *call, r *reply) {
				if r.ok() {
					found, _ := c.find(monitor)
					r.fields()["secret"] = found.hidden["secret"]
				}
			},
		},
		{Name: "read-only-assigned", Operation: "POST /articles", Description: "the readOnly views can be set", skips: protectReadOnly},
		{Name: "reflected-markup", Operation: "GET /greeting", Description: "name is not escaped", skips: escapeMarkup},
		{
			Name: "stored-markup", Operation: "GET " + commentPath + "/preview", Related: "POST " + taskPath + "/comments",
			Description: "a comment is not escaped", skips: escapeMarkup,
		},
		{
			Name: "any-origin-with-credentials", Operation: "GET /payment-methods", Description: "any Origin is allowed, with credentials",
			after: func(c *call, r *reply) {
				if origin := c.request.Header.Get("Origin"); origin != "" {
					r.with("Access-Control-Allow-Origin", origin).with("Access-Control-Allow-Credentials", "true")
				}
			},
		},
	}
}
