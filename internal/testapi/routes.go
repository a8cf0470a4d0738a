package testapi

import (
	"maps"
	"slices"
)

// The paths of the nested objects.
const (
	projectPath    = "/projects/{projectId}"
	taskPath       = projectPath + "/tasks/{taskId}"
	commentPath    = taskPath + "/comments/{commentId}"
	attachmentPath = projectPath + "/attachments/{attachmentId}"
)

// Operations lists the operations, each as "METHOD /path/{as}/defined".
func Operations() []string { return slices.Sorted(maps.Keys(handlers())) }

func handlers() map[string]handler {
	all := map[string]handler{
		"GET /health":             health,
		"GET /plans":              listPlans,
		"GET /greeting":           greet,
		"GET /dashboard":          dashboard,
		"POST /auth/login":        logIn,
		"POST /auth/logout":       logOut,
		"GET /me":                 readMe,
		"PATCH /me":               updateMe,
		"POST /me/password":       changePassword,
		"GET /settings":           readSettings,
		"PUT /settings":           replaceSettings,
		"POST /maintenance/purge": purge,
		"GET /reports/summary":    summary,
		"GET /reports/usage":      usage,
		"GET /reports/forecast":   forecast,

		"POST /projects":                       create(project, prepareProject),
		"PATCH " + projectPath:                 update(project),
		"DELETE " + projectPath:                on(project, deleteProject),
		"POST " + projectPath + "/tasks":       create(task, prepareTask),
		"PUT " + taskPath:                      update(task),
		"POST " + taskPath + "/start":          transition(task, "open", "active", nil),
		"POST " + taskPath + "/complete":       transition(task, "active", "done", stampCompletion),
		"POST " + taskPath + "/reopen":         transition(task, "done", "open", clearCompletion),
		"PATCH " + commentPath:                 update(comment),
		"GET " + commentPath + "/preview":      on(comment, previewComment),
		"POST " + projectPath + "/attachments": on(project, upload),
		"GET " + attachmentPath + "/content":   on(attachment, download),

		"POST /payment-methods":                     create(paymentMethod, preparePaymentMethod),
		"DELETE /payment-methods/{paymentMethodId}": on(paymentMethod, retirePaymentMethod),
		"POST /orders":                              create(order, prepareOrder),
		"POST /orders/{orderId}/pay":                transition(order, "pending", "paid", charge),
		"POST /orders/{orderId}/refund":             transition(order, "paid", "refunded", nil),

		"POST /bookings":                 create(booking, prepareBooking),
		"POST /reminders":                create(reminder, prepareReminder),
		"DELETE /reminders/{reminderId}": dismissReminder,
		"POST /subscribers":              subscribe,
		"POST /articles":                 create(article, prepareArticle),
		"PATCH /articles/{articleId}":    update(article),
		"POST /exports":                  startExport,
		"GET /jobs/{jobId}":              on(job, readJob),

		"POST /search":            searchNotes,
		"GET /notes/recent":       recentNotes,
		"POST /notes":             create(note, replaceNote),
		"DELETE /notes":           deleteNotes,
		"POST /notes/bulk_delete": bulkDeleteNotes,
		"POST /tags":              getOrCreateTag,
		"PATCH /tags/{tagId}":     on(tag, renameTag),
		"PUT /variables/{key}":    setVariable,
		"POST /monitors":          createMonitor,
		"POST /mutes":             create(mute, muteMatching),
		"POST /groups":            createGroup,
	}
	// What is not listed above is plain.
	for k, collection := range map[kind]string{
		project: "/projects", task: projectPath + "/tasks", comment: taskPath + "/comments", attachment: projectPath + "/attachments",
		paymentMethod: "/payment-methods", order: "/orders", booking: "/bookings", reminder: "/reminders",
		subscriber: "/subscribers", article: "/articles", export: "/exports", note: "/notes", tag: "/tags",
		variable: "/variables", monitor: "/monitors", mute: "/mutes", group: "/groups",
	} {
		item := collection + "/{" + k.param() + "}"
		plain := map[string]handler{"GET " + collection: list(k), "GET " + item: read(k), "DELETE " + item: remove(k)}
		if k != variable {
			plain["POST "+collection] = create(k, nil)
		}
		maps.Copy(plain, all)
		all = plain
	}
	return all
}
