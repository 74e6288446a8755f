package similar_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/game/pacman"
	"github.com/botarena/botarena/internal/game/yard"
	"github.com/botarena/botarena/internal/similar"
	"github.com/botarena/botarena/internal/similar/similartest"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/toolchain"
)

var loadLanguages = sync.OnceValues(func() (*toolchain.Languages, error) { return toolchain.LoadLanguages("") })

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func programOf(name, text string) similar.Program {
	return must(similar.FindProgram(must(loadLanguages()), source.Files{name: []byte(text)}))
}

func comparerFor(programs ...similar.Program) *similar.Comparer {
	return similar.NewComparer(must(similar.Starters([]*game.Game{pacman.Game()}, programs)))
}

func TestDisguisedCopiesRankAboveEveryInnocentPair(t *testing.T) {
	const classes, copies = 25, 8
	found, bestInnocent := 0, 0.0
	for seed := range uint64(classes) {
		class := similartest.Class(seed, copies)
		var programs []similar.Program
		for _, bot := range class {
			programs = append(programs, programOf(bot.Name, bot.Source))
		}
		scores := map[[2]string]float64{}
		for _, pair := range must(comparerFor(programs...).Rank(t.Context(), programs)) {
			scores[[2]string{class[pair.A].Name, class[pair.B].Name}] = pair.Score
		}
		count, innocent := similartest.Found(class, scores)
		found, bestInnocent = found+count, max(bestInnocent, innocent)
	}
	t.Logf("%d of %d copies rank above every innocent pair of their class; the best innocent pair has %.2f", found, classes*copies, bestInnocent)
	if found*100 < 95*classes*copies {
		t.Errorf("only %d of %d copies were found", found, classes*copies)
	}
}

func TestEveryLanguageSeesThroughNamesLayoutAndComments(t *testing.T) {
	comments := map[string]string{
		"bash": "# %s", "perl": "# %s", "python": "# %s", "ruby": "# %s", "clojure": "; %s", "haskell": "-- %s", "lua": "-- %s",
		"ocaml": "(* %s *)", "vbnet": "' %s",
	}
	ownNames := regexp.MustCompile(`(?i)\b(police|tickets?|links|station|moves|role)\b`)
	for _, language := range must(loadLanguages()).All() {
		starter := must(yard.Game().Starter(language.Name))
		comment := comments[language.Name]
		if comment == "" {
			comment = "// %s"
		}
		disguised := ownNames.ReplaceAllString(string(starter.Source), "${1}Zz")
		disguised = strings.ReplaceAll(disguised, ", ", " ,  ")
		disguised = strings.ReplaceAll(disguised, "\n\n", "\n\n"+fmt.Sprintf(comment, "for x in y do")+"\n\n")
		programs := []similar.Program{{{Language: language, Text: starter.Source}}, {{Language: language, Text: []byte(disguised)}}}
		if score := must(similar.NewComparer(nil).Rank(t.Context(), programs))[0].Score; score < 0.95 {
			t.Errorf("a disguised copy in %s scores %v", language.Name, score)
		}
		if score := must(similar.NewComparer(programs[:1]).Rank(t.Context(), programs))[0].Score; score > 0.05 {
			t.Errorf("two starters in %s score %v", language.Name, score)
		}
		if !similar.KnowsKeywords(language) {
			t.Errorf("no keyword of %s is known", language.Name)
		}
	}
}

func TestTheSameSmallChangeToAStarterIsNoCopy(t *testing.T) {
	starter := string(must(pacman.Game().Starter("python")).Source)
	hinted := strings.Replace(starter, "abs(p[1] - pac_y))", "abs(p[1] - pac_y) - 3 * p[2])", 1)
	programs := []similar.Program{programOf("a.py", hinted), programOf("b.py", hinted)}
	if score := must(comparerFor(programs...).Rank(t.Context(), programs))[0].Score; hinted == starter || score > 0.2 {
		t.Errorf("they score %v", score)
	}
}

func TestARingOfCopiesIsNotTakenForCommonCode(t *testing.T) {
	class, random := similartest.Originals(), rand.New(rand.NewPCG(1, 2))
	for i := range 10 {
		class = append(class, similartest.Bot{Name: fmt.Sprint(i, ".py"), Family: class[1].Name, Source: similartest.Disguise(class[1], random)})
	}
	var programs []similar.Program
	for _, bot := range class {
		programs = append(programs, programOf(bot.Name, bot.Source))
	}
	scores := map[[2]string]float64{}
	for _, pair := range must(comparerFor(programs...).Rank(t.Context(), programs)) {
		scores[[2]string{class[pair.A].Name, class[pair.B].Name}] = pair.Score
	}
	if found, innocent := similartest.Found(class, scores); found != 10 {
		t.Errorf("%d of 10 rank above the best innocent pair, which has %v", found, innocent)
	}
}

func TestTheSamePaddingMakesNoPair(t *testing.T) {
	bots := similartest.Originals()
	padding := ""
	for _, donor := range []string{bots[7].Source, bots[9].Source} {
		padding += strings.Join(regexp.MustCompile(`(?m)^def .*\n(?: .*\n)+`).FindAllString(donor, -1), "")
	}
	programs := []similar.Program{programOf("a.py", padding+bots[0].Source), programOf("b.py", bots[4].Source+padding)}
	if score := must(comparerFor(programs...).Rank(t.Context(), programs))[0].Score; score > 0.25 {
		t.Errorf("they score %v", score)
	}
}

func TestPartsAreTheCopiedFunctionAndNotTheStarter(t *testing.T) {
	donor := similartest.Originals()[1].Source // it keeps the starter's loop
	taker := string(must(pacman.Game().Starter("python")).Source)
	function := donor[strings.Index(donor, "def bfs"):strings.Index(donor, "def choose")]
	taker += strings.NewReplacer("dist", "far", "bfs", "flood").Replace(function)
	a, b := programOf("a.py", donor), programOf("b.py", taker)
	end := strings.Count(taker, "\n") - 1
	want := []similar.Part{{A: similar.Span{First: 4, Last: 18}, B: similar.Span{First: end - 14, Last: end}}}
	if got := comparerFor(a).Parts(a, b); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestOddSourceIsComparedWithoutHarm(t *testing.T) {
	programs := []similar.Program{}
	for _, language := range must(loadLanguages()).All() {
		for _, text := range []string{"", ")]}", "\xff\x00 ٣ 9.", `"`, "std::", "x.\n", strings.Repeat("a = a + 1; (", 300)} {
			programs = append(programs, similar.Program{{Language: language, Text: []byte(text)}})
		}
	}
	comparer := similar.NewComparer(nil)
	for _, pair := range must(comparer.Rank(t.Context(), programs)) {
		if !(0 <= pair.Score && pair.Score <= 1) {
			t.Fatalf("%v is out of range", pair)
		}
	}
	for _, program := range programs {
		comparer.Parts(program, program)
	}
}
