package admin

import (
	"net/url"
	"strings"
	"testing"
	"time"
)

func TestTimesAreReadInTheFormsZone(t *testing.T) {
	// New York's clocks show 01:30 twice on this night. This is the second time.
	repeated := time.Date(2030, 11, 3, 6, 30, 0, 0, time.UTC)
	for _, c := range []struct{ typed, zone, want, refusal string }{
		{typed: "", zone: "nowhere", want: ""},
		{typed: "2030-04-01T09:00", zone: "Asia/Tokyo", want: "2030-04-01T00:00:00"},
		{typed: " 2030-04-01 09:00:59 ", zone: "", want: "2030-04-01T09:00:59"},
		{typed: "2030-07-01T12:00", zone: "America/New_York", want: "2030-07-01T16:00:00"},
		{typed: "2030-11-03T01:30", zone: "America/New_York", want: "2030-11-03T06:30:00"},
		{typed: "2030-03-10T02:30", zone: "America/New_York", refusal: "the clocks of America/New_York skip"},
		{typed: "2030-02-30T12:00", zone: "UTC", refusal: "needs a date and time"},
		{typed: "2030-04-01T09:00", zone: "Local", refusal: "no time zone"},
		{typed: "2030-04-01T09:00", zone: "../UTC", refusal: "no time zone"},
	} {
		f := fields{Values: url.Values{"deadline": {c.typed}, zoneField: {c.zone}}}
		got := timeValue(f.time("deadline", settingLabels["deadline"], &repeated))
		if c.refusal == "" && (f.err != nil || got != c.want) || c.refusal != "" && (f.err == nil || !strings.Contains(f.err.Error(), c.refusal)) {
			t.Errorf("%+v gives %q, %v", c, got, f.err)
		}
	}
}
