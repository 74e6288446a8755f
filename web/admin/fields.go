package admin

import (
	"cmp"
	"net/url"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // A small container has no zone files.

	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
)

// A datetime-local field sends its seconds only when they are not zero.
const (
	toTheSecond = "2006-01-02T15:04:05"
	toTheMinute = "2006-01-02T15:04"
)

// zoneField names the zone of a form's times. The server writes them in UTC, and js/zone.js moves them.
const zoneField = "zone"

// fields reads typed values from a form, and keeps the first refusal.
type fields struct {
	url.Values
	err error
}

func (f *fields) refuse(english string, args ...any) {
	if f.err == nil {
		f.err = problem.New(problem.Invalid, english, args...)
	}
}

// number takes 32 bits, so that no change of unit can overflow.
func (f *fields) number(name string, label locale.Text) int {
	text := strings.TrimSpace(f.Get(name))
	n, err := strconv.ParseInt(text, 10, 32)
	if err != nil {
		f.refuse("“%s” needs a whole number of at most nine digits, not %.40q", label, text)
	}
	return int(n)
}

// time returns nil for an empty field. One that still shows the stored time gives that time, even in
// the hour that clocks repeat.
func (f *fields) time(name string, label locale.Text, stored *time.Time) *time.Time {
	text := strings.Replace(strings.TrimSpace(f.Get(name)), " ", "T", 1)
	if text == "" {
		return nil
	}
	zoneName := cmp.Or(strings.TrimSpace(f.Get(zoneField)), "UTC")
	zone, err := time.LoadLocation(zoneName)
	if err != nil || zone == time.Local {
		f.refuse("there is no time zone %.40q; write one such as Asia/Tokyo or UTC", zoneName)
		return nil
	}
	if len(text) == len(toTheMinute) {
		text += ":00"
	}
	if stored != nil && stored.In(zone).Format(toTheSecond) == text {
		return stored
	}
	t, err := time.ParseInLocation(toTheSecond, text, zone)
	if err != nil {
		f.refuse("“%s” needs a date and time such as 2030-04-01 18:00", label)
	} else if t.Format(toTheSecond) != text {
		f.refuse("“%s” is a time that the clocks of %s skip; choose another", label, zoneName)
	}
	return new(t.UTC())
}

// timeValue is what a field shows for a time.
func timeValue(t *time.Time) string {
	if t == nil {
		return ""
	}
	return t.UTC().Format(toTheSecond)
}
