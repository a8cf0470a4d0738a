package testapi

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"
)

// kind is a type of resource.
type kind string

const (
	project       kind = "project"
	task          kind = "task"
	comment       kind = "comment"
	attachment    kind = "attachment"
	paymentMethod kind = "paymentMethod"
	order         kind = "order"
	booking       kind = "booking"
	reminder      kind = "reminder"
	subscriber    kind = "subscriber"
	article       kind = "article"
	export        kind = "export"
	job           kind = "job"
	note          kind = "note"
	tag           kind = "tag"
	variable      kind = "variable"
	monitor       kind = "monitor"
	mute          kind = "mute"
	group         kind = "group"
)

// parent returns the kind that k is nested under, if any.
func (k kind) parent() kind {
	switch k {
	case task, attachment:
		return project
	case comment:
		return task
	}
	return ""
}

// param returns the name of the path parameter, or foreign key, for k.
func (k kind) param() string {
	if k == variable {
		return "key"
	}
	return string(k) + "Id"
}

// record is a stored object.
type record struct {
	kind   kind
	id     string
	owner  *user
	parent *record
	// adopter is a group that takes the record along when it is deleted.
	adopter *record
	// fields are what a client sees, and hidden what it does not.
	fields, hidden object
	// seeded marks what was there from the start.
	seeded bool
	// deleted marks what is deleted and still readable.
	deleted bool
	// readyAt is when reads begin to find it.
	readyAt time.Time
}

func (s *Server) insert(k kind, owner *user, parent *record, fields object) *record {
	s.serial++
	fields = maps.Clone(fields)
	fields["id"], fields["ownerId"] = s.newID(k), owner.id
	fields["createdAt"] = s.now().Format(time.RFC3339Nano)
	if parent != nil {
		fields[parent.kind.param()] = parent.fields["id"]
	}
	r := &record{kind: k, id: fmt.Sprint(fields["id"]), owner: owner, parent: parent, fields: fields, hidden: object{}}
	if k == variable {
		r.id = text(fields["key"])
		delete(fields, "id")
	}
	s.records = append(s.records, r)
	return r
}

func (s *Server) newID(k kind) any {
	sum := sha256.Sum256(fmt.Append(nil, s.serial))
	switch k {
	case task, comment, booking:
		return 1000 + s.serial
	case subscriber:
		// The id of the newest is used again once it is deleted.
		highest := 0
		for _, r := range s.where(subscriber, anything) {
			highest = max(highest, whole(r.fields["id"]))
		}
		return highest + 1
	case project:
		return fmt.Sprintf("%x-%x-4%03x-8%03x-%x", sum[:4], sum[4:6], sum[6], sum[7], sum[8:14])
	}
	return fmt.Sprintf("%.3s_%x", k, sum[:6])
}

func (s *Server) where(k kind, keep func(*record) bool) []*record {
	var found []*record
	for _, r := range s.records {
		if r.kind == k && keep(r) {
			found = append(found, r)
		}
	}
	return found
}

// drop removes records with all that is under them.
func (s *Server) drop(doomed ...*record) {
	s.records = slices.DeleteFunc(s.records, func(r *record) bool {
		for ; r != nil; r = r.parent {
			if slices.Contains(doomed, r) || slices.Contains(doomed, r.adopter) {
				return true
			}
		}
		return false
	})
}

func (s *Server) fingerprint() string {
	state := []any{s.settings}
	for _, u := range s.users {
		state = append(state, u.email, u.password, s.sessions[u.staticToken].user != nil, u.logouts)
	}
	for _, r := range s.records {
		if r.seeded || r.parent != nil && r.parent.seeded {
			state = append(state, r.fields, r.hidden, r.deleted)
		}
	}
	sum := sha256.New()
	must(json.NewEncoder(sum).Encode(state))
	return fmt.Sprintf("%.8x", sum.Sum(nil))
}

// seed gives each user an account and an object of every lasting kind.
func (s *Server) seed() {
	s.settings = object{"siteName": "Workbench", "retentionDays": 90}
	s.users = []*user{
		{id: 1, name: MainUser, password: MainPassword, staticToken: MainToken},
		{id: 2, name: OtherUser, password: OtherPassword, staticToken: OtherToken},
	}
	for _, u := range s.users {
		u.email = u.name + "@example.test"
		s.sessions[u.staticToken] = session{user: u}
		add := func(k kind, parent *record, fields object) *record {
			r := s.insert(k, u, parent, fields)
			r.seeded, r.fields["createdAt"] = true, "2024-03-01T09:30:00+01:00"
			return r
		}
		roadmap := add(project, nil, object{"name": "Roadmap", "slug": "roadmap", "description": nil, "private": true, "revision": 3})
		launch := add(task, roadmap, object{"title": "Plan the launch", "priority": "high", "status": "open", "completedAt": nil})
		add(comment, launch, object{"body": "Moved to Friday."})
		add(attachment, roadmap, object{"size": 5, "purpose": "design"}).hidden["content"] = "draft"
		card := add(paymentMethod, nil, object{"type": "card", "expiryMonth": 4, "status": "active"})
		add(order, nil, object{"paymentMethodId": card.id, "status": "pending", "total": object{"amount": 900, "currency": "EUR"}})
		add(booking, nil, object{"title": "Review", "startsAt": "2024-05-02T10:00:00Z", "endsAt": "2024-05-02T11:00:00Z", "seats": 4})
		add(reminder, nil, object{"text": "Renew the domain", "channel": "email"})
		add(subscriber, nil, object{"email": "reader@example.test", "status": "confirmed"})
		add(article, nil, object{"title": "How to read a stack trace", "summary": "Exceptions, SQL errors and passwords.", "views": 12, "public": true})
		add(export, nil, object{"format": "csv"})
		add(note, nil, object{"text": "Call the printer", "tag": "urgent"})
		add(note, nil, object{"text": "Ideas for spring"})
		add(tag, nil, object{"name": "urgent"})
		add(variable, nil, object{"key": "REGION", "value": "eu-west"})
		add(monitor, nil, object{
			"name": "Shop", "url": "https://shop.example.test/", "intervalSeconds": 60, "labels": object{"env": "production"}, "muted": false,
		}).hidden["secret"] = "ping-" + u.name + "-81d2c4"
	}
}
