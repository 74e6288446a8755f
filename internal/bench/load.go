package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	requestRate = 500
	loadTime    = 20 * time.Second
	openStreams = 1000
	// warmUp is not counted: in it a server that has just started opens its connections and fills its caches.
	warmUp = 5 * time.Second
)

// pages are asked for in turn, each time with another bot, match or page number.
var pages = []struct {
	name string
	path func(size) string
}{
	{"leaderboard", func(z size) string {
		return fmt.Sprintf("/contests/pacman/leaderboard/%s?page=%d", rerunLeague, 1+rand.IntN(z.bots/100))
	}},
	{"bot", func(z size) string { return fmt.Sprint("/bots/", generatedIDs+1+rand.IntN(z.bots)) }},
	{"match list", func(z size) string { return fmt.Sprintf("/bots/%d/matches", generatedIDs+1+rand.IntN(z.bots)) }},
	{"replay", func(z size) string { return fmt.Sprint("/matches/", generatedIDs+100*(1+rand.IntN(z.matches/100))) }},
}

// latencies are sorted.
type latencies []time.Duration

func (l latencies) millis(quantile float64) float64 {
	return l[int(quantile*float64(len(l)-1))].Seconds() * 1000
}

// load sends requests at a fixed rate, whether or not earlier ones have been answered, while streams are open.
// Each is timed from when it was due.
func (s *site) load(ctx context.Context, z size) (byPage []latencies, listeners int, err error) {
	ctx, closeStreams := context.WithCancel(ctx)
	defer closeStreams()
	browser := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 256}}
	defer browser.CloseIdleConnections()
	for range openStreams {
		if err := follow(ctx, browser, s.url+"/events?topic=queue"); err != nil {
			return nil, 0, err
		}
	}
	if err := s.db.QueryRow(ctx, `SELECT count(*) FROM pg_stat_activity WHERE application_name = 'botarena listener'`).Scan(&listeners); err != nil {
		return nil, 0, err
	}
	if listeners == 0 {
		return nil, 0, errors.New("the server's listener was not found")
	}

	took := make([]time.Duration, requestRate*int((warmUp+loadTime).Seconds()))
	requests, ctx := errgroup.WithContext(ctx)
	began := time.Now()
	for i := range took {
		due := began.Add(time.Duration(i) * time.Second / requestRate)
		time.Sleep(time.Until(due))
		requests.Go(func() error {
			err := get(ctx, browser, s.url+pages[i%len(pages)].path(z))
			took[i] = time.Since(due)
			return err
		})
	}
	err = requests.Wait()
	byPage = make([]latencies, len(pages))
	for i := requestRate * int(warmUp.Seconds()); i < len(took); i++ {
		byPage[i%len(pages)] = append(byPage[i%len(pages)], took[i])
	}
	for _, page := range byPage {
		slices.Sort(page)
	}
	return byPage, listeners, err
}

// follow opens a stream, which lasts as long as the context, and waits for its first line.
func follow(ctx context.Context, browser *http.Client, url string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	request.Header.Set("Accept", "text/event-stream")
	response, err := browser.Do(request)
	if err != nil {
		return err
	}
	context.AfterFunc(ctx, func() { _ = response.Body.Close() })
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %s", url, response.Status)
	}
	_, err = bufio.NewReader(response.Body).ReadString('\n')
	return err
}
