package main

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/botarena/botarena/internal/api/client"
	"github.com/botarena/botarena/internal/api/wire"
)

// measureDeletion checks that deleting a contest takes time in proportion to its size.
func measureDeletion(ctx context.Context, b *bench) ([]row, error) {
	small, err := b.timeDeletion(ctx, size{50, 10_000})
	if err != nil {
		return nil, err
	}
	large, err := b.timeDeletion(ctx, size{500, 100_000})
	return []row{
		atMost("deleting a contest of 500 bots and 100,000 matches", large.Seconds(), 10, " s"),
		atMost("  times that of a contest a tenth the size", float64(large)/float64(small), 15, "×"),
	}, err
}

func (b *bench) timeDeletion(ctx context.Context, z size) (took time.Duration, err error) {
	name := fmt.Sprint("deletion", z.bots)
	if err := b.found(ctx, name); err != nil {
		return 0, err
	}
	err = b.with(ctx, name, b.cores, func(s *site) error {
		if err := b.generate(ctx, s, z); err != nil {
			return err
		}
		token, err := client.New(s.url, "").CreateToken(ctx, "admin", password, "")
		if err != nil {
			return err
		}
		request, err := http.NewRequestWithContext(ctx, http.MethodDelete, s.url+wire.Prefix+"/contests/pacman?confirm=pacman", nil)
		if err != nil {
			return err
		}
		request.Header.Set("Authorization", "Bearer "+token)
		began := time.Now()
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			return err
		}
		defer response.Body.Close()
		took = time.Since(began)
		if response.StatusCode != http.StatusNoContent {
			return fmt.Errorf("deleting the contest answered %s", response.Status)
		}
		return nil
	})
	return took, err
}
