package pacman

import (
	"slices"
	"strings"
	"testing"
)

func TestMovesAndFights(t *testing.T) {
	// Each position ends in a pellet out of everyone's way, which keeps the game going.
	for _, test := range []struct {
		name   string
		before picture
		turns  []string
		after  picture
	}{
		{"a step towards the target", "#R   #r#.", []string{"MOVE 0 4 1"}, "# R  #r#."},
		{"an order lasts one turn", "#R   #r#.", []string{"MOVE 0 4 1", ""}, "# R  #r#."},
		{"a tunnel is a short cut", "R      /#r#.###", []string{"MOVE 0 5 1"}, "      R/#r#.###"},
		{"a wall stands for the nearest floor", "# R #r#.", []string{"MOVE 0 3 0"}, "#  R#r#."},
		{"equals block each other", "#R r#.", []string{"MOVE 0 2 1;MOVE 0 2 1"}, "#R r#."},
		{"equals cannot swap", "#Rr#.", []string{"MOVE 0 2 1;MOVE 0 1 1"}, "#Rr#."},
		{"team-mates block whatever their types", "#R S#r#.", []string{"MOVE 0 2 1|MOVE 1 2 1"}, "#R S#r#."},
		{"a block passes down a queue", "#PSRr#.", []string{"MOVE 0 4 1|MOVE 1 4 1|MOVE 2 4 1"}, "#PSRr#."},
		{"following is no collision", "#Rs #.", []string{"MOVE 0 3 1;MOVE 0 3 1"}, "# Rs#."},
		{"rock eats scissors", "#R s#.", []string{"MOVE 0 2 1;MOVE 0 2 1"}, "# R #."},
		{"scissors eat paper", "#Sp#.", []string{"MOVE 0 2 1"}, "# S#."},
		{"paper eats a rock that walks into it", "#Rp#.", []string{"MOVE 0 2 1"}, "# p#."},
		{"the weaker cannot slip past", "#Rs#.", []string{"MOVE 0 2 1;MOVE 0 1 1"}, "# R#."},
		{"SWITCH comes before moves", "#Rs#.", []string{"MOVE 0 2 1;SWITCH 0 PAPER"}, "# p#."},
		{"SWITCH to the same type starts no cooldown", "#R#r#.", []string{"SWITCH 0 ROCK", "SWITCH 0 PAPER"}, "#P#r#."},
		{"abilities share a cooldown", "#R#r#.", slices.Insert(slices.Repeat([]string{"SWITCH 0 PAPER"}, 9), 0, "SPEED 0"), "#R#r#."},
		{"a cooldown ends after ten turns", "#R#r#.", slices.Insert(slices.Repeat([]string{"SWITCH 0 PAPER"}, 10), 0, "SPEED 0"), "#P#r#."},
		{"SPEED doubles five turns", "#R            #r#.", slices.Insert(slices.Repeat([]string{"MOVE 0 13 1"}, 6), 0, "SPEED 0"), "#           R #r#."},
		{"a fast pac stops at its target", "#R  #r#.", []string{"SPEED 0", "MOVE 0 2 1"}, "# R #r#."},
		{"a fast pac catches a slow one", "#Rs  #.", []string{"SPEED 0", "MOVE 0 4 1;MOVE 0 4 1"}, "#  R #."},
		{"a blocked fast pac tries again", "#R r#./## ###", []string{"SPEED 0", "MOVE 0 2 2;MOVE 0 2 1"}, "# Rr#./## ###"},
		{"but not unless someone planned two cells", "#R r#./## ###", []string{"SPEED 0", "MOVE 0 2 1;MOVE 0 2 1"}, "#R r#./## ###"},
	} {
		t.Run(test.name, func(t *testing.T) {
			s := fromPicture(t, "silver", test.before)
			for _, turn := range test.turns {
				if reasons := play(t, s, turn); reasons != nil {
					t.Fatal(reasons)
				}
			}
			if got := toPicture(s); got != test.after {
				t.Errorf("got %q, want %q", got, test.after)
			}
		})
	}
}

func TestRemoteKillIsForTwoSeatsOnly(t *testing.T) {
	for _, test := range []struct{ before, after picture }{
		{"#R  s#./###r###", "# R  #./###r###"},
		{"#R  s#./2#3r###", "# Rs #./2#3r###"},
	} {
		s := fromPicture(t, "silver", test.before)
		play(t, s, "MOVE 0 2 1;MOVE 0 3 1")
		// The rock and the scissors head for each other, but the second rock blocks the first.
		play(t, s, "MOVE 0 3 1;MOVE 0 2 1|MOVE 1 3 1")
		if got := toPicture(s); got != test.after {
			t.Errorf("got %q, want %q", got, test.after)
		}
	}
}

func TestWoodIgnoresAbilities(t *testing.T) {
	s := fromPicture(t, "wood1", "#R  P#r#.")
	play(t, s, "SPEED 0|SWITCH 1 ROCK")
	play(t, s, "MOVE 0 3 1")
	if got, want := toPicture(s), "# R P#r#."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestScoresAndEndings(t *testing.T) {
	for _, test := range []struct {
		name     string
		position picture
		// played is the number of turns before the first of turns.
		played int
		turns  []string
		want   string
	}{
		{"pellets score 1 and 10", "#R.#ro#o", 0, []string{"MOVE 0 2 1;MOVE 0 5 1"}, "[1 10]"},
		{"the winner of a fight gets the pellet", "#R.s#r#o", 0, []string{"MOVE 0 2 1;MOVE 0 2 1"}, "[1 0]"},
		{"a lead that can be equalled plays on", "#R.#r#.", 0, []string{"MOVE 0 2 1"}, "[1 0]"},
		{"an unbeatable lead ends it after the first step", "#Ro.#r#.", 0, []string{"SPEED 0", "MOVE 0 3 1"}, "[10 0] ranks [1 2]"},
		{"equal scores draw", "#R.#r.#", 0, []string{"MOVE 0 2 1;MOVE 0 5 1"}, "[1 1] ranks [1 1]"},
		{"losing every pac gives away the rest", "#Rp#o.", 0, []string{"MOVE 0 2 1"}, "[0 11] ranks [2 1]"},
		{"so does a timeout", "#R#r#o.", 0, []string{";" + timeout}, "[11 0] ranks [1 2]"},
		{"when both are out nobody gains", "#R#r#o", 0, []string{"nonsense;" + timeout}, "[0 0] ranks [1 1]"},
		{"orders before an illegal one stand, and can win", "#Ro#r#.", 0, []string{"MOVE 0 2 1|nonsense"}, "[10 1] ranks [1 2]"},
		{"the last turn has one step", "#R..#r#o", 198, []string{"SPEED 0", "MOVE 0 3 1"}, "[1 0] ranks [1 2]"},
		{"the last turn awards nothing", "#R#r#o", 199, []string{timeout}, "[0 0] ranks [1 1]"},
		{"four: no lead is unbeatable", "#Ro#r#2#3#.", 0, []string{"MOVE 0 2 1"}, "[10 0 0 0]"},
		{"four: the last pellet ends it", "#R#r#2.#3o#", 0, []string{";;MOVE 0 6 1;MOVE 0 9 1"}, "[0 0 1 10] ranks [3 3 2 1]"},
		{"four: a leaver keeps its score", "#rR.#2#3#o", 0, []string{"MOVE 0 3 1|nonsense", ";MOVE 0 3 1"}, "[1 0 0 0]"},
		{"four: the last one in gains the rest, even on the last turn", "#R#r#2#3#o", 198, []string{timeout, ";" + timeout + ";;nonsense"}, "[0 0 10 0] ranks [2 2 1 2]"},
	} {
		t.Run(test.name, func(t *testing.T) {
			s := fromPicture(t, "silver", test.position)
			s.turn = test.played
			for _, turn := range test.turns {
				play(t, s, turn)
			}
			if got := standing(s); got != test.want {
				t.Errorf("got %s, want %s", got, test.want)
			}
		})
	}
}

func TestLeaverClearsTheWay(t *testing.T) {
	s := fromPicture(t, "silver", "#Rr#2#3#.")
	play(t, s, "MOVE 0 2 1;"+timeout)
	play(t, s, "MOVE 0 2 1")
	if got, want := toPicture(s), "# R#2#3#."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestInputUnderFog(t *testing.T) {
	// The rock eats the scissors. The paper, one pellet and the super pellet are out of its sight.
	const position = "#Rs.#p.o#"
	for league, want := range map[string]string{
		"bronze": "0 0/1/0 1 2 1 ROCK 0 0/2/3 1 1/7 1 10/",
		"silver": "0 0/2/0 1 2 1 ROCK 0 0/0 0 2 1 DEAD 0 0/2/3 1 1/7 1 10/",
	} {
		s := fromPicture(t, league, position)
		play(t, s, "MOVE 0 2 1")
		if got := strings.ReplaceAll(string(s.Requests()[0].Input), "\n", "/"); got != want {
			t.Errorf("%s: got %s, want %s", league, got, want)
		}
	}
}

func TestInputWithFourSeats(t *testing.T) {
	s := fromPicture(t, "silver", "#R.r2o3.#")
	play(t, s, "MOVE 0 2 1;;MOVE 0 5 1")
	want := "0 10/4/0 0 2 1 ROCK 0 0/0 1 3 1 ROCK 0 0/0 0 5 1 ROCK 0 0/0 0 6 1 ROCK 0 0/1/7 1 1/"
	if got := strings.ReplaceAll(string(s.Requests()[1].Input), "\n", "/"); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAnswers(t *testing.T) {
	for line, want := range map[string]string{
		"":                           "",
		" | move\t0  02 -0 hi |":     "",
		"WAIT 0|SPEED 0":             "",
		"MOVE 1 nonsense|MSG 1":      "",
		"debug: 3":                   `the command "debug: 3" does not begin with MOVE, SPEED, SWITCH or WAIT; debugging output belongs on standard error`,
		"SPEED 0|WAIT 0":             `the command "WAIT 0" is a second command for pac 0`,
		"SPEED 2":                    "yours are 0 to 1",
		"SPEED 99999999999999999999": "yours are 0 to 1",
		"MOVE 0 1 2x":                `is not of the form "MOVE id x y"`,
		"MOVE 0 +1 2":                `is not of the form "MOVE id x y"`,
		"MOVE 0 -1 1":                "x runs from 0 to 6 and y from 0 to 2",
		"MOVE 0 1 3":                 "x runs from 0 to 6 and y from 0 to 2",
		"SWITCH 0 ROC\u212a":         "where type is ROCK, PAPER or SCISSORS",
		"MSG 0 hello":                "put it at the end of a MOVE",
	} {
		s := fromPicture(t, "silver", "#R#Rp#.")
		play(t, s, "MOVE 1 4 1") // Pac 1 dies.
		got := strings.Join(play(t, s, line), "")
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
}

func TestShorten(t *testing.T) {
	for text, want := range map[string]string{
		strings.Repeat("あ", 48):       strings.Repeat("あ", 48),
		strings.Repeat("a", 49):       strings.Repeat("a", 46) + "...",
		"a" + strings.Repeat("😀", 24): "a" + strings.Repeat("😀", 22) + "...",
		"a\xffb":                      "a\uFFFDb",
	} {
		if got := shorten(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
