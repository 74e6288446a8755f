package sdkgame

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/magiconair/properties"

	"github.com/botarena/botarena/internal/problem"
)

// MaxLevel is the highest league that may be offered.
const MaxLevel = 20

const fewestSeats, mostSeats = 2, 8

var (
	levelName = regexp.MustCompile(`\blevel(\d+)\b`)
	// marker is a line of a statement's template that chooses by league.
	marker = regexp.MustCompile(`^\s*<!--\s+(LEAGUES|BEGIN|END)\b([\w\s]*)-->\s*$`)
)

func levelFolder(level int) string { return fmt.Sprintf("%slevel%d/", configFolder, level) }

func levelsIn(words string) []int {
	var levels []int
	for _, found := range levelName.FindAllStringSubmatch(words, -1) {
		if level, _ := strconv.Atoi(found[1]); level >= 1 && level <= MaxLevel {
			levels = append(levels, level)
		}
	}
	return levels
}

// declaredLevels joins the folders and the templates' lists, since Git keeps no empty folder.
func (p *Project) declaredLevels() []int {
	var levels []int
	for name := range Under(p.Files, configFolder) {
		if folder, _, isInside := strings.Cut(name, "/"); isInside {
			levels = append(levels, levelsIn(folder)...)
		} else if strings.HasSuffix(name, ".html.tpl") {
			levels = append(levels, templateLevels(text(p.Files, configFolder+name))...)
		}
	}
	if len(levels) == 0 {
		return []int{1}
	}
	slices.Sort(levels)
	return slices.Compact(levels)
}

func templateLevels(template []byte) []int {
	for line := range bytes.Lines(template) {
		if found := marker.FindSubmatch(line); found != nil && string(found[1]) == "LEAGUES" {
			return levelsIn(string(found[2]))
		}
	}
	return nil
}

// fillTemplate keeps the lines of one league. Of nested blocks only the innermost counts, as in the SDK.
func fillTemplate(template []byte, level int) []byte {
	var page []byte
	shown := []bool{true}
	for line := range bytes.Lines(template) {
		found := marker.FindSubmatch(line)
		switch {
		case found == nil && shown[len(shown)-1]:
			page = append(page, line...)
		case found == nil:
		case string(found[1]) == "BEGIN":
			shown = append(shown, slices.Contains(levelsIn(string(found[2])), level))
		case string(found[1]) == "END" && len(shown) > 1:
			shown = shown[:len(shown)-1]
		}
	}
	return page
}

// levelFile finds a level's own file, or else the one that all levels share. It returns "" if there is neither.
func (p *Project) levelFile(level int, name string) string {
	for _, folder := range []string{levelFolder(level), configFolder} {
		if _, found := p.Files[folder+name]; found {
			return folder + name
		}
	}
	return ""
}

// statement returns a level's statement as HTML, in English if there is one. It is nil if there is none.
func (p *Project) statement(level int) []byte {
	for _, name := range []string{"statement_en.html", "statement_fr.html"} {
		template, plain := p.levelFile(level, name+".tpl"), p.levelFile(level, name)
		// The SDK writes the plain pages from the template, so the committed ones may be stale.
		listed := templateLevels(text(p.Files, template))
		switch {
		case template != "" && (plain == "" || listed == nil || slices.Contains(listed, level)):
			// A level that the template does not know has the rules of its highest.
			return fillTemplate(text(p.Files, template), min(level, highest(listed, level)))
		case plain != "":
			return text(p.Files, plain)
		}
	}
	return nil
}

func highest(levels []int, fallback int) int {
	if len(levels) == 0 {
		return fallback
	}
	return slices.Max(levels)
}

// welcome returns the page that is shown on promotion into a level, or nil.
func (p *Project) welcome(level int) []byte {
	for _, name := range []string{"welcome_en.html", "welcome_fr.html"} {
		if found := p.levelFile(level, name); found != "" {
			return text(p.Files, found)
		}
	}
	return nil
}

// settings reads config.ini, with a level's own keys over the shared ones.
func (p *Project) settings(level int) (map[string]string, error) {
	settings := map[string]string{}
	loader := properties.Loader{Encoding: properties.UTF8, DisableExpansion: true}
	for _, name := range []string{configFolder + "config.ini", levelFolder(level) + "config.ini"} {
		read, err := loader.LoadBytes(text(p.Files, name))
		if err != nil {
			return nil, problem.New(problem.Invalid, "%s cannot be read: %v", name, err)
		}
		for key, value := range read.Map() {
			settings[key] = strings.TrimSpace(value)
		}
	}
	return settings, nil
}

// seats lists the numbers of players that a level allows, and refuses a game for one.
func (p *Project) seats(level int) ([]int, error) {
	settings, err := p.settings(level)
	if err != nil {
		return nil, err
	}
	least, leastErr := strconv.Atoi(settings["min_players"])
	most, mostErr := strconv.Atoi(settings["max_players"])
	kind := strings.ToLower(settings["type"])
	switch {
	case kind == "solo" || kind == "opti" || most == 1:
		return nil, problem.New(problem.Invalid, "this is a solo or optimisation game, according to its config.ini: only multiplayer games can be hosted")
	case leastErr != nil || mostErr != nil || max(least, fewestSeats) > most || most > mostSeats:
		return nil, problem.New(problem.Invalid, "config/config.ini must give min_players and max_players, from %d to %d", fewestSeats, mostSeats)
	}
	var counts []int
	for count := max(least, fewestSeats); count <= most; count++ {
		counts = append(counts, count)
	}
	return counts, nil
}

// sharedSeats lists the numbers of players that all of the levels allow.
func (p *Project) sharedSeats(levels []int) ([]int, error) {
	var shared []int
	for i, level := range levels {
		counts, err := p.seats(level)
		if err != nil {
			return nil, err
		}
		if i == 0 {
			shared = counts
		}
		shared = slices.DeleteFunc(shared, func(count int) bool { return !slices.Contains(counts, count) })
	}
	if len(shared) == 0 {
		return nil, problem.New(problem.Invalid, "these levels have no number of players in common: choose fewer of them")
	}
	return shared, nil
}
