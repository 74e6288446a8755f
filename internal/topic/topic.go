// Package topic names the changes that processes and open pages tell each other of.
package topic

import (
	"strconv"
	"strings"
)

// Subject is the kind of thing that a topic is about.
type Subject string

// The subjects of topics.
const (
	Submission Subject = "submission"
	// Match is sent for unrated matches only, for which someone may be waiting.
	Match      Subject = "match"
	Comparison Subject = "comparison"
	Rerun      Subject = "rerun"
	// Contest covers its settings, its announcements and which of its runs are current.
	Contest Subject = "contest"
	// Standings follows a refresh of a run, and StaleRun asks for one.
	Standings Subject = "standings"
	StaleRun  Subject = "stale"
	// GameVersion follows an installation's log, and a pause or its end.
	GameVersion Subject = "game-version"
	// Labels follows a change to what a contest's tables show beside the results: a name, or whether a source is public.
	Labels Subject = "labels"
	// Workshop follows a save or a play of any working copy of one owner, whose id it has.
	Workshop Subject = "workshop"
)

// Topics that have no id.
const (
	// Queue is the topic of any submission's progress in a public contest, and of workers that come and go.
	Queue = "queue"
	// Access is the topic of changes to who may see a contest.
	Access = "access"
	// Site is the topic of the site's own settings.
	Site = "site"
)

// QueueOf is Queue for a contest that is not public.
func QueueOf(contestID int64) string { return Subject(Queue).Of(contestID) }

// Of names the topic of one thing.
func (s Subject) Of(id int64) string { return string(s) + ":" + strconv.FormatInt(id, 10) }

// Parse reverses Of. The id is 0 in a topic that has none.
func Parse(topic string) (Subject, int64) {
	subject, number, _ := strings.Cut(topic, ":")
	id, _ := strconv.ParseInt(number, 10, 64)
	return Subject(subject), id
}
