package store

import (
	"context"
	"errors"
	"strconv"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
)

const (
	channel = "botarena"
	// schedulerLock is the key of the advisory lock that makes a process the scheduler.
	schedulerLock = 0x626f7401
	// checkInterval bounds how long a silently broken connection goes unnoticed.
	checkInterval = 10 * time.Second
)

// Notify tells every process that some topics have changed, once the transaction commits.
func (q Queries) Notify(ctx context.Context, topics ...string) error {
	return q.exec(ctx, `SELECT pg_notify($1, topic) FROM unnest($2::text[]) AS topic`, channel, topics)
}

// Listen calls listening once it hears, then heard for each topic, until the context or the connection ends.
func (s *Store) Listen(ctx context.Context, listening func(), heard func(topic string)) error {
	return s.withConnection(ctx, `SET application_name = 'botarena listener'; LISTEN `+channel, func(conn *pgx.Conn) error {
		listening()
		return watch(ctx, conn, heard)
	})
}

// AsScheduler waits until no other process is the scheduler, then runs work. Work's context ends
// if the connection that holds the lock is lost.
func (s *Store) AsScheduler(ctx context.Context, work func(context.Context)) error {
	// Keepalives free the lock soon after the holder's machine vanishes.
	const lock = `SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 3; SET tcp_keepalives_count = 3; SELECT pg_advisory_lock(`
	return s.withConnection(ctx, lock+strconv.Itoa(schedulerLock)+`)`, func(conn *pgx.Conn) error {
		held, release := context.WithCancel(ctx)
		var working sync.WaitGroup
		working.Go(func() { work(held) })
		err := watch(ctx, conn, func(string) {})
		release()
		working.Wait()
		return err
	})
}

// withConnection opens a connection outside the pool, since its session state must not be shared.
func (s *Store) withConnection(ctx context.Context, setup string, use func(*pgx.Conn) error) error {
	conn, err := pgx.ConnectConfig(ctx, s.Pool.Config().ConnConfig)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close(context.WithoutCancel(ctx)) }() // nothing is left to flush
	if _, err := conn.Exec(ctx, setup); err != nil {
		return err
	}
	return use(conn)
}

func watch(ctx context.Context, conn *pgx.Conn, heard func(topic string)) error {
	for {
		waiting, cancel := context.WithTimeout(ctx, checkInterval)
		notification, err := conn.WaitForNotification(waiting)
		cancel()
		if err == nil {
			heard(notification.Payload)
			continue
		}
		if ctx.Err() != nil || !errors.Is(err, context.DeadlineExceeded) {
			return err
		}
		pinging, cancel := context.WithTimeout(ctx, checkInterval)
		err = conn.Ping(pinging)
		cancel()
		if err != nil {
			return err
		}
	}
}
