package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"time"
)

// querier is a database or a transaction.
type querier interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// pool is a database that prepares each statement once. On SQLite that is half
// the cost of the small writes that a run makes all along.
type pool struct {
	*sql.DB
	statements sync.Map // by query
}

func (p *pool) prepared(ctx context.Context, query string) (*sql.Stmt, error) {
	if statement, ok := p.statements.Load(query); ok {
		return statement.(*sql.Stmt), nil
	}
	statement, err := p.PrepareContext(ctx, query)
	if err == nil {
		p.statements.Store(query, statement) // one that loses a race is closed with the database
	}
	return statement, err
}

func (p *pool) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	statement, err := p.prepared(ctx, query)
	if err != nil {
		return nil, err
	}
	return statement.ExecContext(ctx, args...)
}

func (p *pool) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	statement, err := p.prepared(ctx, query)
	if err != nil {
		return nil, err
	}
	return statement.QueryContext(ctx, args...)
}

// bind turns arguments into what both databases keep: times as numbers, and
// text without the bytes that PostgreSQL refuses.
func bind(args []any) []any {
	for i, arg := range args {
		switch v := arg.(type) {
		case time.Time:
			args[i] = v.UnixMicro()
		case string:
			args[i] = strings.ReplaceAll(strings.ToValidUTF8(v, "\uFFFD"), "\x00", "\uFFFD")
		}
	}
	return args
}

func exec(ctx context.Context, q querier, query string, args ...any) error {
	_, err := q.ExecContext(ctx, query, bind(args)...)
	return err
}

// change is exec for a statement that must affect a row.
func change(ctx context.Context, q querier, query string, args ...any) error {
	res, err := q.ExecContext(ctx, query, bind(args)...)
	if err != nil {
		return err
	}
	n, err := res.RowsAffected()
	if err == nil && n == 0 {
		return ErrNotFound
	}
	return err
}

// execEach runs one statement with each of several sets of arguments.
func execEach(ctx context.Context, tx *sql.Tx, query string, rows [][]any) error {
	statement, err := tx.PrepareContext(ctx, query)
	if err != nil {
		return err
	}
	defer statement.Close()
	for _, args := range rows {
		if _, err := statement.ExecContext(ctx, bind(args)...); err != nil {
			return err
		}
	}
	return nil
}

// list reads each row into the fields that columns points at.
func list[T any](ctx context.Context, q querier, columns func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := q.QueryContext(ctx, query, bind(args)...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	items := []T{}
	for rows.Next() {
		var item T
		if err := rows.Scan(columns(&item)...); err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	return items, rows.Err()
}

// one is list for a query that must find a row.
func one[T any](ctx context.Context, q querier, columns func(*T) []any, query string, args ...any) (T, error) {
	items, err := list(ctx, q, columns, query, args...)
	if err == nil && len(items) == 0 {
		err = ErrNotFound
	}
	if err != nil {
		var none T
		return none, err
	}
	return items[0], nil
}

// whole is the columns of a query that selects one value.
func whole[T any](v *T) []any { return []any{v} }

func (s *Store) transact(ctx context.Context, fn func(*sql.Tx) error) error {
	tx, err := s.write.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // it does nothing after a commit
	if err := fn(tx); err != nil {
		return err
	}
	return tx.Commit()
}

// inProject is transact with the project's row locked, which makes one
// project's writers take turns on PostgreSQL as they do on SQLite.
func (s *Store) inProject(ctx context.Context, projectID string, fn func(*sql.Tx) error) error {
	return s.transact(ctx, func(tx *sql.Tx) error {
		if err := change(ctx, tx, `UPDATE projects SET used = used WHERE id = $1`, projectID); err != nil {
			return err
		}
		return fn(tx)
	})
}

// scanner reads one column.
type scanner func(src any) error

func (f scanner) Scan(src any) error { return f(src) }

func asTime(t *time.Time) scanner {
	return func(src any) error {
		micros, ok := src.(int64)
		if !ok {
			return fmt.Errorf("a stored time is a %T", src)
		}
		*t = time.UnixMicro(micros).UTC()
		return nil
	}
}

func asJSON(v any) scanner {
	return func(src any) error {
		text, _ := src.(string)
		return unmarshal([]byte(text), v)
	}
}

// toJSON is for this package's own records, which always have a JSON form.
func toJSON(v any) string {
	data, _ := json.Marshal(v)
	return string(data)
}
