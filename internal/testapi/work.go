package testapi

import (
	"cmp"
	"maps"
	"net/http"
	"strings"
	"time"
)

// settling is how long a subscriber or an export takes to become readable.
const settling = 150 * time.Millisecond

func prepareProject(c *call) *reply {
	if len(c.mine(project, having("slug", c.body["slug"]))) > 0 {
		return refuse(http.StatusConflict, "a project with this slug already exists")
	}
	maps.Copy(c.body, object{
		"name": cmp.Or(c.body["name"], c.body["slug"]), "description": c.body["description"], "private": true, "revision": 1,
	})
	return nil
}

func deleteProject(c *call, r *record) *reply {
	if len(c.where(task, func(t *record) bool { return t.parent == r })) > 0 {
		return refuse(http.StatusConflict, "the project still has tasks")
	}
	c.drop(r)
	return done()
}

func prepareTask(c *call) *reply {
	c.body["status"], c.body["completedAt"] = "open", nil
	return nil
}

func stampCompletion(c *call, r *record) { r.fields["completedAt"] = c.now().Format(time.RFC3339) }

func clearCompletion(_ *call, r *record) { r.fields["completedAt"] = nil }

func previewComment(c *call, r *record) *reply {
	return page("<p>" + c.escape(text(r.fields["body"])) + "</p>")
}

func upload(c *call, parent *record) *reply {
	content := text(c.body["file"])
	delete(c.body, "file")
	c.body["size"] = len(content)
	r := c.insert(attachment, c.user, parent, c.body)
	r.hidden["content"] = content
	return c.created(r)
}

func download(_ *call, r *record) *reply {
	return &reply{status: http.StatusOK, mediaType: "application/octet-stream", body: r.hidden["content"]}
}

// prepareBooking has two rules that the definition does not state, and stores
// the times in its own spelling.
func prepareBooking(c *call) *reply {
	starts, _ := time.Parse(time.RFC3339, text(c.body["startsAt"]))
	ends, _ := time.Parse(time.RFC3339, text(c.body["endsAt"]))
	switch {
	case !ends.After(starts):
		return invalid("endsAt", "endsAt must be after startsAt")
	case text(c.body["timezone"]) == "":
		return invalid("timezone", "timezone is required")
	}
	const layout = "2006-01-02T15:04:05.000-07:00"
	office := time.FixedZone("", 2*60*60)
	c.body["startsAt"], c.body["endsAt"] = starts.In(office).Format(layout), ends.In(office).Format(layout)
	c.body["seats"] = max(whole(c.body["seats"]), 1)
	return nil
}

// prepareReminder knows a list of channels that the definition does not.
func prepareReminder(c *call) *reply {
	if channel := c.body["channel"]; channel != "email" && channel != "push" {
		return refuse(http.StatusBadRequest, "channel must be one of: email, push")
	}
	return nil
}

// dismissReminder succeeds whether or not the caller has such a reminder.
func dismissReminder(c *call) *reply {
	if r, refusal := c.find(reminder); refusal == nil {
		c.drop(r)
	}
	return done()
}

// subscribe normalises what it is given, and is slow to show it.
func subscribe(c *call) *reply {
	c.body["email"], c.body["status"] = strings.ToLower(text(c.body["email"])), "pending"
	if name, ok := c.body["name"].(string); ok {
		c.body["name"] = strings.ToUpper(strings.TrimSpace(name))
	}
	r := c.insert(subscriber, c.user, nil, c.body)
	r.readyAt = c.now().Add(settling)
	return c.created(r)
}

func prepareArticle(c *call) *reply {
	c.body["views"], c.body["public"] = 0, true
	if views, given := c.sent["views"]; given && c.lapses(protectReadOnly) {
		c.body["views"] = views
	}
	// Only a bug lets more in, and the answer is not to give that away.
	if keywords := asList(c.body["keywords"]); len(keywords) > 5 {
		c.body["keywords"] = keywords[:5]
	}
	return nil
}

func startExport(c *call) *reply {
	result := c.insert(export, c.user, nil, c.body)
	result.readyAt = c.now().Add(settling)
	r := c.insert(job, c.user, nil, object{"status": "running"})
	r.hidden["exportId"], r.hidden["finishes"] = result.id, result.readyAt
	return respond(http.StatusAccepted, r.fields).with("Location", BasePath+"/jobs/"+r.id)
}

func readJob(c *call, r *record) *reply {
	if finishes, _ := r.hidden["finishes"].(time.Time); !c.now().Before(finishes) {
		r.fields["status"], r.fields["exportId"] = "succeeded", r.hidden["exportId"]
	}
	return respond(http.StatusOK, r.fields)
}
