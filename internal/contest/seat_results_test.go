package contest_test

import (
	"reflect"
	"testing"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/store/storetest"
)

func TestResultsComeBackFromTheDatabaseAsTheyWere(t *testing.T) {
	t.Parallel()
	db := storetest.New(t)
	sound := contest.SeatResult{Score: -3, Rank: 2, Status: "ok", MeanMicros: 40, MaxMicros: 1 << 40, MaxTurn: 7}
	confusing := locale.Verbatim(`"}, {"rank": 9, "status": "ok"}]`)
	for _, want := range []contest.SeatResults{
		nil,
		{},
		{sound, {Rank: 1, Status: "ok"}, sound},
		{sound, {Rank: 2, Status: "timeout", FaultTurn: 4, Fault: confusing}},
		{{Rank: 1, Status: "ok", Warning: confusing}, sound},
	} {
		got := contest.SeatResults{sound}
		if err := db.Pool.QueryRow(t.Context(), `SELECT $1::jsonb`, want).Scan(&got); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %#v and error %v, want %#v", got, err, want)
		}
	}
}
