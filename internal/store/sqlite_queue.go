package store

import (
	"context"
	"database/sql"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riversqlite"
)

func (b *sqlite) queueDriver() (riverdriver.Driver[*sql.Tx], func()) {
	added := make(bell, 1)
	return quietDriver{riversqlite.New(b.write), added}, added.ring
}

// quietDriver replaces River's listener for SQLite, which reads a table twenty
// times a second. A process hears of its own jobs at once, and finds those of
// another when River next looks for work, within about a second.
type quietDriver struct {
	*riversqlite.Driver
	added bell
}

func (d quietDriver) GetListener(*riverdriver.GetListenenerParams) riverdriver.Listener {
	return d.added
}

func (quietDriver) SupportsListenNotify() bool { return false }

// bell is a listener that reports a new job whenever it is rung.
type bell chan struct{}

func (b bell) ring() {
	select {
	case b <- struct{}{}:
	default: // one ring stands for any number of jobs
	}
}

func (b bell) WaitForNotification(ctx context.Context) (*riverdriver.Notification, error) {
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-b:
		return &riverdriver.Notification{Topic: "river_insert", Payload: `{"queue": "` + river.QueueDefault + `"}`}, nil
	}
}

func (bell) Connect(context.Context) error          { return nil }
func (bell) Close(context.Context) error            { return nil }
func (bell) Ping(context.Context) error             { return nil }
func (bell) Listen(context.Context, string) error   { return nil }
func (bell) Unlisten(context.Context, string) error { return nil }
func (bell) Schema() string                         { return "" }
func (bell) SetAfterConnectExec(string)             {}
