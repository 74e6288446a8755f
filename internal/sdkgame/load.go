package sdkgame

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing/fstest"
	"time"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/statement"
	"github.com/botarena/botarena/internal/stub"
	"github.com/botarena/botarena/internal/toolchain"
)

const (
	onlyRole = "player"
	// StubBot is the house bot that gives the default answer of the default league's stub.
	StubBot      = "stub"
	stubLanguage = "python"
)

// limits are CodinGame's. The times are only the SDK's defaults, as the referee names a limit in each request.
var limits = game.Limits{FirstAnswer: time.Second, Answer: 50 * time.Millisecond, Grace: 50 * time.Millisecond, MemoryBytes: 768 << 20}

// loader lays a project out as an installed game.
type loader struct {
	*Project
	choices   Choices
	languages *toolchain.Languages
	game      *game.Game
	layout    fstest.MapFS
	omissions []locale.Text
}

// Load reads a project whose folder Root has found, and lists what contestants will miss in it. Until
// package sdkbuild has built the project, its game has no viewer and cannot be played.
func Load(files source.Files, languages *toolchain.Languages) (g *game.Game, omissions []locale.Text, err error) {
	l := &loader{languages: languages, layout: fstest.MapFS{}}
	l.Project, err = Read(files)
	if err != nil {
		return nil, nil, err
	}
	l.choices, err = choicesIn(files)
	if err != nil {
		return nil, nil, err
	}
	levels := l.choices.Levels
	if len(levels) == 0 {
		levels = l.Levels
	}
	if err := l.describe(levels); err != nil {
		return nil, nil, err
	}
	if warning := l.Substitution(); !warning.IsZero() {
		l.omissions = append(l.omissions, warning)
	}
	for _, name := range files.Names() {
		l.put(path.Join(game.AuthorsFolder, name), files[name])
		if !strings.HasPrefix(name, builtFolder) && source.CheckData(name, files[name]) != nil {
			l.omit("%s is too large, a link or in Git LFS, so the game has to do without it.", name)
		}
	}
	// A contest's newcomers begin in its lowest league. Outside a contest the top one is played.
	first := levels[len(levels)-1]
	if len(l.choices.Levels) > 0 {
		first = levels[0]
	}
	for i, level := range levels {
		if err := l.addLeague(level, level == first, i == len(levels)-1); err != nil {
			return nil, nil, err
		}
	}
	if IsBuilt(files) {
		l.addViewer()
	}
	return l.game, l.omissions, nil
}

// IsBuilt reports whether the files are a project with all that it needs to be played.
func IsBuilt(files source.Files) bool { return files[GameJar] != nil && files[pomFile] != nil }

func (l *loader) put(name string, content []byte) { l.layout[name] = &fstest.MapFile{Data: content} }

func (l *loader) omit(english string, args ...any) {
	if omission := locale.Sprintf(english, args...); !slices.Contains(l.omissions, omission) {
		l.omissions = append(l.omissions, omission)
	}
}

func (l *loader) describe(levels []int) error {
	seats, err := l.sharedSeats(levels)
	if err != nil {
		return err
	}
	name := cmp.Or(l.choices.Name, l.Name)
	l.game = &game.Game{Files: l.layout, Description: game.Description{
		Name: name, Title: locale.Verbatim(cmp.Or(l.choices.Title, l.Title, name)), RulesVersion: 1,
		Roles:         []game.Role{{Name: onlyRole, Title: locale.New("Player")}},
		SeatCounts:    seats,
		DefaultLeague: strconv.Itoa(levels[len(levels)-1]),
		Limits:        cmp.Or(l.choices.Limits, limits),
		Referee:       game.RefereeProgram{Entry: pomFile, Language: "java", ManyMatches: true, FolderHash: l.Files.Hash(), SDK: string(l.SDK)},
	}}
	return nil
}

// addLeague puts the files of a newcomer's first league where a game without leagues has them too.
func (l *loader) addLeague(level int, isFirst, isTop bool) error {
	league := strconv.Itoa(level)
	put := func(name string, content []byte) {
		l.put(game.LeagueFolder(league)+name, content)
		if isFirst {
			l.put(name, content)
		}
	}
	rules, err := l.markdown(l.statement(level), level)
	if err != nil {
		return err
	}
	if len(rules) == 0 {
		l.omit("League %d has no statement for contestants to read.", level)
	}
	put("rules.en.md", rules)
	welcome, err := l.markdown(l.welcome(level), level)
	if err != nil {
		return err
	}
	l.put(game.LeagueFolder(league)+"welcome.en.md", welcome)

	boss, hasBoss := l.Boss(level, l.choices, l.languages)
	if stubText, starter := l.stub(level); stubText != nil {
		put("stub.txt", stubText)
		if isTop {
			l.addHouseBot(StubBot, starter)
		}
		if !hasBoss {
			boss, hasBoss = starter, true
		}
	}
	division := game.Division{Name: league, Title: locale.Sprintf("League %d", level), Role: onlyRole, League: league}
	if hasBoss {
		name := "boss" + league
		l.addHouseBot(name, boss)
		division.HouseBots = []string{name}
		if !isTop {
			division.Boss = name
		}
	} else {
		l.omit("League %d has neither a boss nor a stub, so nobody can be promoted from it or tried against it: upload a boss.", level)
	}
	l.game.Divisions = append(l.game.Divisions, division)
	return nil
}

// stub returns a level's stub.txt and the bot that it gives, or nil.
func (l *loader) stub(level int) ([]byte, Boss) {
	name := l.levelFile(level, "stub.txt")
	if name == "" {
		l.omit("League %d has no stub.txt, and so no starter bots.", level)
		return nil, Boss{}
	}
	var bot Boss
	parsed, err := stub.Parse(l.Files[name])
	if err == nil {
		bot.File, bot.Source, err = parsed.Starter(stubLanguage)
	}
	if err == nil {
		bot.Language, err = l.languages.Find(stubLanguage)
	}
	if err != nil {
		l.omit("No starter bots can be made from %s: %s", name, reason(err))
		return nil, Boss{}
	}
	return l.Files[name], bot
}

func reason(err error) locale.Text {
	if refusal := problem.From(err); refusal != nil {
		return refusal.Message
	}
	return locale.Verbatim(err.Error())
}

func (l *loader) addHouseBot(name string, bot Boss) {
	file := path.Join("house", name, bot.File)
	l.put(file, bot.Source)
	l.game.HouseBots = append(l.game.HouseBots, game.HouseBot{Name: name, Role: onlyRole, Language: bot.Language.Name, Paths: []string{file}})
}

func (l *loader) markdown(page []byte, level int) ([]byte, error) {
	markdown, err := statement.Markdown(page, func(address *url.URL) string { return l.publish(address, level) })
	if err != nil {
		return nil, problem.New(problem.Invalid, "the statement or the welcome page of league %d cannot be read: %v", level, err)
	}
	return []byte(markdown), nil
}

// publish copies a picture to public/, the only files that the site serves, or returns "" if the project lacks it.
func (l *loader) publish(address *url.URL, level int) string {
	name := source.Composed(address.Path)
	candidates := []string{path.Join(levelFolder(level), name), path.Join(configFolder, name)}
	// A picture on another host may be a copy of one in the repository itself.
	for rest, found := name, address.Host != ""; found; {
		_, rest, found = strings.Cut(rest, "/")
		candidates = append(candidates, rest)
	}
	for _, candidate := range candidates {
		content, found := l.Files[candidate]
		if found && game.PictureType(candidate) != "" && source.CheckData(candidate, content) == nil {
			public := fmt.Sprintf("public/%.8x%s", sha256.Sum256(content), strings.ToLower(path.Ext(candidate)))
			l.put(public, content)
			return public
		}
	}
	if address.Host != "" {
		l.omit("The statement has pictures on other sites, which are shown as links.")
	}
	return ""
}
