package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/botarena/botarena/internal/api/client"
	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/localdb"
)

const password = "a password for the bench"

// site is a running `botarena serve`, with a way into its database.
type site struct {
	cmd   *exec.Cmd
	url   string
	admin *client.Client
	db    *pgxpool.Pool
	// firstPage is how long after it began it had sent its home page.
	began     time.Time
	firstPage time.Duration
	leave     func() error
}

// serve starts a server on the data folder of that name.
func (b *bench) serve(ctx context.Context, name string, slots int) (_ *site, err error) {
	data := filepath.Join(b.dir, name)
	s := &site{cmd: b.command(ctx, "serve", "--addr", "127.0.0.1:0", "--data", data, "--workers", strconv.Itoa(slots), "--log-level", "warn")}
	s.cmd.Env, s.cmd.Stderr = append(s.cmd.Env, "BOTARENA_ADMIN_PASSWORD="+password, "BOTARENA_TRUSTED_PROXIES=127.0.0.1"), os.Stderr
	if b.languages != "" {
		s.cmd.Args = append(s.cmd.Args, "--languages", b.languages)
	}
	s.cmd.Cancel = func() error { return s.cmd.Process.Signal(os.Interrupt) }
	stdout, err := s.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	s.began = time.Now()
	if err := s.cmd.Start(); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, s.stop())
		}
	}()
	greeting, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		return nil, fmt.Errorf("the server did not start: %w", err)
	}
	s.url = regexp.MustCompile(`http://\S+`).FindString(greeting)
	if err := get(ctx, http.DefaultClient, s.url+"/"); err != nil {
		return nil, err
	}
	s.firstPage = time.Since(s.began)

	shared, err := localdb.Share(ctx, data)
	if err != nil {
		return nil, err
	}
	s.leave = shared.Stop
	s.db, err = pgxpool.New(ctx, shared.URL())
	if err != nil {
		return nil, err
	}
	token, err := client.New(s.url, "").CreateToken(ctx, "admin", password, "")
	s.admin = client.New(s.url, token)
	return s, err
}

func (s *site) stop() (err error) {
	if s.db != nil {
		s.db.Close()
	}
	if s.leave != nil {
		err = s.leave()
	}
	return errors.Join(err, s.cmd.Cancel(), s.cmd.Wait())
}

// with runs work on a server, and stops it.
func (b *bench) with(ctx context.Context, name string, slots int, work func(*site) error) error {
	s, err := b.serve(ctx, name, slots)
	if err != nil {
		return err
	}
	return errors.Join(work(s), s.stop())
}

// found starts a data folder whose ladder gives two games a version, so that it soon settles.
func (b *bench) found(ctx context.Context, name string) error {
	return b.with(ctx, name, 0, func(s *site) error {
		_, err := s.db.Exec(ctx, `UPDATE contests SET ladder_games = 2`)
		return err
	})
}

// get fetches a page as a browser would, compressed.
func get(ctx context.Context, browser *http.Client, url string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	request.Header.Set("Accept-Encoding", "gzip")
	response, err := browser.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %s", url, response.Status)
	}
	_, err = io.Copy(io.Discard, response.Body)
	return err
}

// until asks the database a question of yes or no until the answer is yes.
func (s *site) until(ctx context.Context, question string, args ...any) error {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Minute)
	defer cancel()
	for ; ; time.Sleep(50 * time.Millisecond) {
		var yes bool
		if err := s.db.QueryRow(ctx, "SELECT coalesce(("+question+"), false)", args...).Scan(&yes); err != nil || yes {
			return wrap(err, question)
		}
	}
}

func wrap(err error, what string) error {
	if err != nil {
		return fmt.Errorf("%s: %w", what, err)
	}
	return nil
}

// settle waits until the server has no work left, and then for a quiet machine, since it warms its compilers' caches.
func (s *site) settle(ctx context.Context) error {
	const window, quiet, patience = 2 * time.Second, 0.15, 2 * time.Minute
	for began := time.Now(); ; {
		err := s.until(ctx, `NOT EXISTS (SELECT FROM submissions WHERE status <> 'ranked') AND NOT EXISTS (SELECT FROM matches WHERE status = 'pending')`)
		if err != nil {
			return err
		}
		c, err := costOf(1, func() error { time.Sleep(window); return nil })
		if err != nil || c.cpu.Seconds() < quiet*window.Seconds() || time.Since(began) > patience {
			return err
		}
	}
}

func (s *site) startRerun(ctx context.Context, division string, seeds int) (wire.Rerun, error) {
	return client.Post[wire.Rerun](ctx, s.admin, "/contests/pacman/reruns", wire.RerunRequest{Divisions: []string{division}, Format: "round_robin", SeedsPerPair: seeds})
}

// megabytes reads a line of the server's status, such as VmRSS.
func (s *site) megabytes(field string) (float64, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.cmd.Process.Pid))
	if err != nil {
		return 0, err
	}
	_, rest, _ := strings.Cut(string(status), field+":")
	var kibibytes float64
	_, err = fmt.Sscan(rest, &kibibytes)
	return kibibytes * 1024 / 1e6, err
}

// cpuTime is what the living threads of a process have used.
func cpuTime(pid int) (total time.Duration) {
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", pid)) // the pattern is well formed
	for _, thread := range threads {
		if stat, err := os.ReadFile(thread); err == nil {
			nanoseconds, _ := strconv.ParseInt(strings.Fields(string(stat))[0], 10, 64)
			total += time.Duration(nanoseconds)
		}
	}
	return total
}

// atMost is a row for a figure with an upper bound.
func atMost(what string, measured, most float64, unit string) row {
	return row{what: what, measured: fmt.Sprintf("%.3g%s", measured, unit), target: fmt.Sprintf("≤ %g%s", most, unit), missed: measured > most}
}
