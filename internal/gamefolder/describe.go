package gamefolder

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
)

const (
	fewestSeats, mostSeats = 2, 8
	// onlyRole and onlyDivision are those of a game that names none.
	onlyRole     = "player"
	onlyDivision = "open"
)

var topKeys = []string{
	"name", "title", "summary", "seats", "referee", "many_matches", "rules", "human", "stub", "starters", "viewer", "keywords",
	"default_league", "limits", "house", "role", "league", "option",
}

// Names go into addresses and command lines.
var namePattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]{0,39}$`) })

// ValidName reports whether a game, or anything in its manifest, may have this name.
func ValidName(name string) bool { return namePattern().MatchString(name) }

// ownName reads a table's name, which none of its kind may have taken.
func (t *table) ownName(example string, taken ...string) string {
	t.require("name", example)
	name := t.string("name")
	if !ValidName(name) {
		t.refuse("name", `the name %.60q must be 1 to 40 ASCII letters, digits, "-" and "_"`, name)
	}
	if slices.Contains(taken, name) {
		t.refuse("name", "the name %q is used twice", name)
	}
	return name
}

// describeGame reads all of the manifest that names no file.
func describeGame(top *table) game.Description {
	top.allow(topKeys...)
	// A key below a heading is in that table, and should be reported there, not as missing.
	limits := readLimits(top.table("limits"))
	for _, house := range top.tables("house") {
		house.allow("name", "path", "role")
	}
	d := game.Description{RulesVersion: 1, Limits: limits, Options: readOptions(top), Roles: readRoles(top)}
	d.Name = top.ownName(`"reversi"`)
	d.Title, d.Summary = top.text("title", d.Name), top.text("summary", "")
	d.SeatCounts = readSeats(top)
	d.Human, d.Keywords = top.bool("human", true), top.list("keywords")
	if !d.Symmetric() && !slices.Equal(d.SeatCounts, []int{2}) {
		top.refuse("seats", "a game with two roles has seats = [2]")
	}
	return d
}

func readSeats(top *table) []int {
	top.require("seats", "[2]")
	items, _ := top.values["seats"].([]any)
	var counts []int
	for _, item := range items {
		count, _ := item.(int64)
		if count >= fewestSeats && count <= mostSeats && !slices.Contains(counts, int(count)) {
			counts = append(counts, int(count))
		}
	}
	if len(counts) == 0 || len(counts) < len(items) {
		top.mistyped("seats", locale.Sprintf("a list of different numbers from %d to %d, such as [2] or [2, 3, 4]", fewestSeats, mostSeats))
	}
	return counts
}

func readLimits(t *table) game.Limits {
	t.allow("first_answer_ms", "answer_ms", "grace_ms", "memory_mib")
	milliseconds := func(key string, fallback, least int64) time.Duration {
		return time.Duration(t.number(key, fallback, least, game.MaxLimit.Milliseconds())) * time.Millisecond
	}
	return game.Limits{
		FirstAnswer: milliseconds("first_answer_ms", 1000, 1),
		Answer:      milliseconds("answer_ms", 100, 1),
		Grace:       milliseconds("grace_ms", 50, 0),
		MemoryBytes: t.number("memory_mib", 256, 8, 16<<10) << 20,
	}
}

func readRoles(top *table) []game.Role {
	var roles []game.Role
	var names []string
	for _, t := range top.tables("role") {
		t.allow("name", "title")
		name := t.ownName(`"hider"`, names...)
		roles, names = append(roles, game.Role{Name: name, Title: t.text("title", name)}), append(names, name)
	}
	if len(roles) == 2 {
		return roles
	}
	if len(roles) > 0 {
		top.refuse("role", "a game has two [[role]] tables, or none if its seats are alike; this one has %d", len(roles))
	}
	return []game.Role{{Name: onlyRole, Title: locale.New("Player")}}
}

func readOptions(top *table) []game.Option {
	var options []game.Option
	var names []string
	for _, t := range top.tables("option") {
		t.allow("name", "title", "values")
		name := t.ownName(`"size"`, names...)
		t.require("values", `["8", "6"]`)
		values := t.list("values")
		unusable := func(value string) bool {
			return value == "" || len(value) > 100 || strings.ContainsFunc(value, isControl)
		}
		if len(values) == 0 || slices.ContainsFunc(values, unusable) || len(slices.Compact(slices.Sorted(slices.Values(values)))) < len(values) {
			t.mistyped("values", locale.New("a list of different short values, the default first"))
		}
		options, names = append(options, game.Option{Name: name, Title: t.text("title", name), Values: values}), append(names, name)
	}
	return options
}

func isControl(r rune) bool { return r != ' ' && isBlank(r) }

// readDivisions gives a game one division for each league or role, or else a single one.
func readDivisions(top *table, d *game.Description) {
	leagues := top.tables("league")
	switch {
	case len(leagues) > 0 && !d.Symmetric():
		top.refuse("league", "a game may have leagues or roles, but not both")
	case len(leagues) > 0:
		readLeagues(leagues, d)
	case d.Symmetric():
		d.Divisions = []game.Division{{Name: onlyDivision, Title: locale.New("Open"), Role: onlyRole, HouseBots: houseNames(d, onlyRole)}}
	default:
		for _, role := range d.Roles {
			d.Divisions = append(d.Divisions, game.Division{Name: role.Name, Title: role.Title, Role: role.Name, HouseBots: houseNames(d, role.Name)})
		}
	}
	if len(leagues) > 0 && len(d.Divisions) > 0 {
		d.DefaultLeague = cmp.Or(top.string("default_league"), d.Divisions[len(d.Divisions)-1].Name)
		top.among("default_league", d.DefaultLeague, d.Leagues())
	} else if top.has("default_league") {
		top.refuse("default_league", "there is a default league, but no [[league]]")
	}
}

func readLeagues(leagues []*table, d *game.Description) {
	known := houseNames(d, onlyRole)
	for i, t := range leagues {
		t.allow("name", "title", "boss", "house", "promotion_only")
		name := t.ownName(`"wood"`, d.Leagues()...)
		league := game.Division{
			Name: name, Title: t.text("title", name), Role: onlyRole, League: name,
			HouseBots: slices.Clone(known), Boss: t.string("boss"), PromotionOnly: t.bool("promotion_only", false),
		}
		if t.has("house") {
			league.HouseBots = nil
		}
		for _, bot := range t.list("house") {
			t.among("house", bot, known)
			if !slices.Contains(league.HouseBots, bot) {
				league.HouseBots = append(league.HouseBots, bot)
			}
		}
		if league.Boss != "" {
			t.among("boss", league.Boss, known)
		}
		if league.Boss != "" && !slices.Contains(league.HouseBots, league.Boss) {
			league.HouseBots = append(league.HouseBots, league.Boss)
		}
		if league.Boss != "" && i == len(leagues)-1 {
			t.refuse("boss", "the last league can have no boss, as there is no league to be promoted to")
		}
		if league.PromotionOnly && (i == 0 || d.Divisions[i-1].Boss == "") {
			t.refuse("promotion_only", "nobody could enter this league: the one before it needs a boss")
		}
		d.Divisions = append(d.Divisions, league)
	}
}

// among refuses a value that names nothing.
func (t *table) among(key, value string, known []string) {
	if !slices.Contains(known, value) {
		t.refuse(key, "%q names %.40q, which is not among [%s]", key, value, strings.Join(known, ", "))
	}
}

func houseNames(d *game.Description, role string) []string {
	var names []string
	for _, bot := range d.HouseBots {
		if bot.Role == role {
			names = append(names, bot.Name)
		}
	}
	return names
}
