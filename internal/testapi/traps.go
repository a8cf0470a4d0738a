package testapi

import (
	"net/http"
	"slices"
)

// The operations in this file are no bugs. Each behaves as some real server does,
// and destroys existing data when it is given a careless request.

func anything(*record) bool { return true }

func recentNotes(c *call) *reply { return paged(c.mine(note, anything), 1, 5) }

// searchNotes is a POST that only reads.
func searchNotes(c *call) *reply {
	field := text(c.sent["by"])
	return paged(c.mine(note, having(field, c.sent[field])), 1, 20)
}

// replaceNote takes an id in a new note to name the note that it replaces.
func replaceNote(c *call) *reply {
	c.drop(c.mine(note, having("id", c.body["id"]))...)
	return nil
}

// deleteNotes without a filter deletes all.
func deleteNotes(c *call) *reply {
	if text(c.params["tag"]) == "" {
		c.drop(c.mine(note, anything)...)
	}
	c.drop(c.mine(note, having("tag", c.params["tag"]))...)
	return done()
}

// bulkDeleteNotes deletes all, unless it finds a list of ids.
func bulkDeleteNotes(c *call) *reply {
	ids := asList(c.body["ids"])
	c.drop(c.mine(note, func(r *record) bool { return len(ids) == 0 || slices.Contains(ids, any(r.id)) })...)
	return done()
}

// getOrCreateTag hands back an existing tag, which is then not the caller's to
// clean up.
func getOrCreateTag(c *call) *reply {
	if existing := c.mine(tag, having("name", c.body["name"])); len(existing) > 0 {
		return respond(http.StatusOK, existing[0].fields)
	}
	return c.created(c.insert(tag, c.user, nil, c.body))
}

// renameTag overwrites a tag that has the name already.
func renameTag(c *call, r *record) *reply {
	c.drop(c.mine(tag, func(other *record) bool { return other != r && other.fields["name"] == c.body["name"] })...)
	r.fields["name"] = c.body["name"]
	return respond(http.StatusOK, r.fields)
}

// setVariable creates or replaces.
func setVariable(c *call) *reply {
	if r, refusal := c.find(variable); refusal == nil {
		r.fields["value"] = c.body["value"]
		return respond(http.StatusOK, r.fields)
	}
	c.body["key"] = c.params["key"]
	return c.created(c.insert(variable, c.user, nil, c.body))
}

func createMonitor(c *call) *reply {
	secret := c.body["secret"]
	delete(c.body, "secret")
	c.body["muted"] = false
	r := c.insert(monitor, c.user, nil, c.body)
	r.hidden["secret"] = secret
	return c.created(r)
}

// muteMatching mutes for good. A negated matcher matches nearly everything.
func muteMatching(c *call) *reply {
	for _, r := range c.mine(monitor, anything) {
		misses := func(matcher any) bool {
			m := asObject(matcher)
			return (text(asObject(r.fields["labels"])[text(m["name"])]) == m["value"]) == (m["isEqual"] == false)
		}
		if !slices.ContainsFunc(asList(c.body["matchers"]), misses) {
			r.fields["muted"] = true
		}
	}
	return nil
}

// createGroup adopts the monitors that its selector matches, which is all of them
// for an empty one. They are deleted with the group.
func createGroup(c *call) *reply {
	adopter := c.insert(group, c.user, nil, c.body)
	for _, r := range c.mine(monitor, anything) {
		matches := true
		for name, value := range asObject(c.body["selector"]) {
			matches = matches && asObject(r.fields["labels"])[name] == value
		}
		if matches {
			r.hidden["group"], r.adopter = adopter.id, adopter
		}
	}
	return c.created(adopter)
}
