package referee

import (
	"fmt"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/game"
)

func TestAnEndMayHaveAReasonAndTags(t *testing.T) {
	for fields, want := range map[string]string{
		`"reason":{"en":"Out of\ntime.","ja":"時間切れ"}`:                    "Out of time. 時間切れ",
		`"tags":{"size":20.0,"map":"is\u0000lands","fog":true}`:          "fog=true false; map=is\ufffdlands false; size=20 true;",
		`"tags":null,"reason":null`:                                      "",
		`"tags":["islands"]`:                                             `in "tags", an object was expected`,
		`"tags":{"size":[1]}`:                                            `the tag "size" must be a string, a number, true or false`,
		`"tags":{"map":"` + strings.Repeat("x", maxTagBytes+1) + `"}`:    "at most 64 bytes",
		`"tags":{"a":1,"b":1,"c":1,"d":1,"e":1,"f":1,"g":1,"h":1,"i":1}`: "may have 8",
	} {
		var step game.Step
		err := (&jsonDialect{setup: game.Setup{Seats: 2}}).message([]byte(`{"type":"end","scores":[1,0],`+fields+`}`), &step)
		got := step.Ending.EN + " " + step.Ending.JA
		for _, tag := range step.Tags {
			got += fmt.Sprintf("%s=%s %v; ", tag.Name.EN, tag.Value, tag.Amount)
		}
		if err != nil && (want == "" || !strings.Contains(err.Error(), want)) || err == nil && strings.TrimSpace(got) != want {
			t.Errorf("%s gives %q and %v, want %q", fields, got, err, want)
		}
	}
}
