package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"time"

	"modernc.org/libc"
	driver "modernc.org/sqlite"
	lib "modernc.org/sqlite/lib"

	"github.com/savewright/savewright/model/disk"
)

// How long to wait for the game to finish a transaction. A read waits less,
// because it can fall back on a copy.
var (
	readWait  = 200 * time.Millisecond
	writeWait = 3 * time.Second
)

// With plain POSIX locks, any read of the file elsewhere in this process would
// drop our locks when it closed. The better kind exists on Linux only.
var useOFDLocks = sync.OnceFunc(func() { _, _ = driver.OFDLocking(true) })

// conn is a single connection, so that plain BEGIN and COMMIT apply to it.
// Closing it rolls back an open transaction.
type conn struct {
	*sql.Conn
	pool *sql.DB
}

// Ways to open a file, as URI parameters.
const (
	readOnly  = "mode=ro"
	readWrite = "mode=rw"
	created   = "mode=rwc"
	// immutable takes no locks and makes no files, so it suits only our own finished copies.
	immutable = "mode=ro&immutable=1"
)

func uri(path, mode string) string {
	// The extra slash that Windows needs before a drive letter, or keeps before a server.
	path = "/" + strings.TrimPrefix(filepath.ToSlash(disk.Resolve(path)), "/")
	wait := writeWait
	if mode == readOnly {
		wait = readWait
	}
	query := fmt.Sprintf("%s&_pragma=busy_timeout(%d)", mode, wait.Milliseconds())
	return (&url.URL{Scheme: "file", Path: path, RawQuery: query}).String()
}

func connect(ctx context.Context, path, mode string) (*conn, error) {
	useOFDLocks()
	pool, err := sql.Open("sqlite", uri(path, mode))
	if err != nil {
		return nil, err
	}
	single, err := pool.Conn(ctx)
	if err != nil {
		return nil, errors.Join(err, pool.Close())
	}
	return &conn{Conn: single, pool: pool}, nil
}

// withConn runs use on a connection of its own.
func withConn(ctx context.Context, path, mode string, use func(*conn) error) error {
	c, err := connect(ctx, path, mode)
	if err != nil {
		return err
	}
	defer c.close()
	return use(c)
}

// close has no error to give: whatever was committed is already synced.
func (c *conn) close() {
	_ = c.Close()
	_ = c.pool.Close()
}

func (c *conn) exec(ctx context.Context, query string) error {
	_, err := c.ExecContext(ctx, query)
	return err
}

// each scans every row of a query into dest and then calls visit.
func (c *conn) each(ctx context.Context, query string, dest []any, visit func() error, args ...any) error {
	rows, err := c.QueryContext(ctx, query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(dest...); err != nil {
			return err
		}
		if err := visit(); err != nil {
			return err
		}
	}
	return rows.Err()
}

// strings returns the one column of a query.
func (c *conn) strings(ctx context.Context, query string, args ...any) ([]string, error) {
	var all []string
	var one string
	err := c.each(ctx, query, []any{&one}, func() error {
		all = append(all, one)
		return nil
	}, args...)
	return all, err
}

// pageCopier is the driver's form of SQLite's online backup.
type pageCopier interface {
	NewBackup(to string) (*driver.Backup, error)
	NewRestore(from string) (*driver.Backup, error)
}

// copyTo makes a new file that holds the database as of one moment.
func (c *conn) copyTo(path string) error {
	return c.Raw(func(raw any) error {
		backup, err := raw.(pageCopier).NewBackup(uri(path, created))
		if err != nil {
			return err
		}
		return finish(backup, nil)
	})
}

// restoreFrom overwrites the database with the one at path. It calls locked
// once it has the write lock and before it copies anything.
func (c *conn) restoreFrom(path string, locked func() error) error {
	return c.Raw(func(raw any) error {
		restore, err := raw.(pageCopier).NewRestore(uri(path, immutable))
		if err != nil {
			return err
		}
		_, err = restore.Step(0)
		if err == nil {
			err = locked()
		}
		return finish(restore, err)
	})
}

// finish copies all remaining pages and commits, or after an error rolls back.
func finish(pages *driver.Backup, err error) error {
	if err == nil {
		_, err = pages.Step(-1)
	}
	finishErr := pages.Finish()
	if err == nil {
		return finishErr
	}
	return err
}

// stopTriggers keeps triggers from firing on this connection, leaving the
// schema alone. SQL has no statement for it and the driver no method, so this
// takes the driver's handle to the call that SQLite documents.
func (c *conn) stopTriggers() error {
	return c.Raw(func(raw any) error {
		handle := reflect.ValueOf(raw).Elem().FieldByName("db")
		if handle.Kind() != reflect.Uintptr {
			return errors.New("this build's SQLite driver cannot pause triggers")
		}
		tls := libc.NewTLS()
		defer tls.Close()
		args := libc.NewVaList(int32(0), uintptr(0))
		defer libc.Xfree(tls, args)
		code := lib.Xsqlite3_db_config(tls, uintptr(handle.Uint()), lib.SQLITE_DBCONFIG_ENABLE_TRIGGER, args)
		if code != lib.SQLITE_OK {
			return fmt.Errorf("SQLite would not pause triggers (code %d)", code)
		}
		return nil
	})
}

// translateError turns SQLite's result codes into the errors that callers tell apart.
func translateError(err error) error {
	var failure *driver.Error
	if !errors.As(err, &failure) {
		return err
	}
	switch failure.Code() & 0xff {
	case lib.SQLITE_BUSY, lib.SQLITE_LOCKED:
		return fmt.Errorf("%w: the database is locked", disk.ErrLocked)
	case lib.SQLITE_READONLY:
		return fmt.Errorf("%w: %s", disk.ErrReadOnly, failure.Error())
	case lib.SQLITE_CORRUPT, lib.SQLITE_NOTADB:
		return fmt.Errorf("%w: %s", ErrDamaged, failure.Error())
	case lib.SQLITE_CONSTRAINT, lib.SQLITE_MISMATCH:
		return fmt.Errorf("%w: %s", ErrRefused, err.Error())
	case lib.SQLITE_INTERRUPT:
		return context.Canceled
	}
	return err
}

// quote makes a name from the database safe to put in a statement.
func quote(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }

func (c *conn) execEach(ctx context.Context, query string, rows []row) error {
	if len(rows) == 0 {
		return nil
	}
	statement, err := c.PrepareContext(ctx, query)
	if err != nil {
		return err
	}
	defer statement.Close()
	var args []any
	for _, cells := range rows {
		if err := ctx.Err(); err != nil {
			return err
		}
		args = args[:0]
		for _, value := range cells {
			args = append(args, value.argument())
		}
		// Given ctx, the driver would start a goroutine for every row.
		if _, err := statement.Exec(args...); err != nil {
			return err
		}
	}
	return nil
}
