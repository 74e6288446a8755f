package main

import (
	"context"
	"fmt"
	"net/http"
	"time"
)

// timeLosses is the median time of "why do I lose?", each time for another bot so that nothing is cached.
func (s *site) timeLosses(ctx context.Context, z size) (time.Duration, error) {
	times := make([]time.Duration, 21)
	for i := range times {
		began := time.Now()
		if err := get(ctx, http.DefaultClient, fmt.Sprintf("%s/bots/%d/losses", s.url, generatedIDs+1+i*z.bots/len(times))); err != nil {
			return 0, err
		}
		times[i] = time.Since(began)
	}
	return median(times), nil
}
