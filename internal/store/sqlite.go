package store

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // the "sqlite" driver
)

const (
	databaseFile = "assay.db"
	// sqliteSettings make a commit outlive a killed process without waiting for the disk,
	// and blank what is deleted: the journal names objects by what may be their secret.
	sqliteSettings = "_txlock=immediate&_pragma=busy_timeout(20000)&_pragma=journal_mode(WAL)" +
		"&_pragma=synchronous(NORMAL)&_pragma=foreign_keys(1)&_pragma=secure_delete(FAST)"
	lockPatience = 20 * time.Second
)

// Empty reports whether the store is sure to hold nothing, without opening it.
func (o Options) Empty() bool {
	_, err := os.Stat(filepath.Join(o.Home, databaseFile))
	return o.DatabaseURL == "" && err != nil
}

type sqlite struct {
	home string
	// write has one connection, so that this process's writers queue in Go and
	// not in SQLite's sleeping busy handler.
	read, write *sql.DB
	presence    *flock.Flock
}

func openSQLite(_ context.Context, o Options) (backend, error) {
	if err := os.MkdirAll(filepath.Join(o.Home, "locks"), 0o700); err != nil {
		return nil, err
	}
	path := filepath.Join(o.Home, databaseFile)
	// SQLite would let every user read the file.
	if f, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		f.Close()
	} else if !errors.Is(err, fs.ErrExist) {
		return nil, err
	}
	source := "file:" + url.PathEscape(path) + "?" + sqliteSettings
	read, readErr := sql.Open("sqlite", source)
	write, writeErr := sql.Open("sqlite", source)
	if err := errors.Join(readErr, writeErr); err != nil {
		return nil, err
	}
	read.SetMaxOpenConns(4)
	read.SetMaxIdleConns(4)
	write.SetMaxOpenConns(1)
	return &sqlite{home: o.Home, read: read, write: write}, nil
}

func (b *sqlite) pools() (read, write *sql.DB) { return b.read, b.write }
func (b *sqlite) dialect() goose.Dialect       { return goose.DialectSQLite3 }

func (b *sqlite) lock(name string) *flock.Flock {
	return flock.New(filepath.Join(b.home, "locks", name))
}

func (b *sqlite) exclusively(ctx context.Context, fn func() error) error {
	return withLock(ctx, b.lock("schema"), fn)
}

func withLock(ctx context.Context, lock *flock.Flock, fn func() error) error {
	ctx, cancel := context.WithTimeout(ctx, lockPatience)
	defer cancel()
	if _, err := lock.TryLockContext(ctx, 2*time.Millisecond); err != nil {
		return &fs.PathError{Op: "lock", Path: lock.Path(), Err: err}
	}
	return errors.Join(fn(), lock.Unlock())
}

// announce takes a lock that the system releases when the process dies. Unlike
// a heartbeat, it tells at once, and is not fooled by a laptop that sleeps.
func (b *sqlite) announce(owner string) error {
	b.presence = b.lock(owner)
	return b.presence.Lock()
}

func (b *sqlite) alive(owner string, _ time.Time) bool {
	lock := b.lock(owner)
	if free, _ := lock.TryRLock(); !free {
		return true
	}
	_ = discard(lock) // a lock file that stays behind does no harm
	return false
}

func discard(lock *flock.Flock) error { return errors.Join(lock.Unlock(), os.Remove(lock.Path())) }

func (b *sqlite) shrink(ctx context.Context) error {
	return exec(ctx, b.write, `VACUUM; PRAGMA wal_checkpoint(TRUNCATE)`)
}

func (b *sqlite) close() error {
	err := errors.Join(b.read.Close(), b.write.Close())
	if b.presence != nil {
		err = errors.Join(err, discard(b.presence))
	}
	return err
}
