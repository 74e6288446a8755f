package cache

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func TestReadersShareOneLoadEvenIfTheFirstLeaves(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		memo, loads := NewMemo[string, int](2, time.Minute), 0
		load := func(ctx context.Context) (int, error) {
			loads++
			runtime.Gosched() // a sleep would never end: time stands still here while others wait on a mutex
			return loads, ctx.Err()
		}
		left, leave := context.WithCancel(t.Context())
		leave()
		var readers sync.WaitGroup
		for range 1000 {
			readers.Go(func() {
				if got, err := memo.Get(left, "board", load); got != 1 || err != nil {
					t.Errorf("got %d, %v", got, err)
				}
			})
		}
		readers.Wait()
		time.Sleep(time.Minute + time.Second)
		if got, _ := memo.Get(t.Context(), "board", load); got != 2 {
			t.Errorf("after its lifetime, got load %d", got)
		}
	})
}

func TestAFailureIsNotKept(t *testing.T) {
	memo := NewMemo[string, int](2, time.Minute)
	for _, want := range []error{errors.New("the database is away"), nil} {
		if _, err := memo.Get(t.Context(), "board", func(context.Context) (int, error) { return 0, want }); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}
