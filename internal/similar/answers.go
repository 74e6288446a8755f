package similar

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Answers are what one bot replied to a list of inputs, in order. One is empty where the bot gave none.
type Answers []string

// AnswerPair is two bots that were given the same inputs. Its score is how much of their telling answers they share.
type AnswerPair struct {
	Pair
	// Asked counts the inputs that both answered, and Same those that they answered alike.
	Asked, Same int
	// Telling counts those of Same in which no starter gave that answer, and some other bot gave another.
	Telling int
}

// leastTelling is the weight of the telling answers that a pair needs for the full score.
const leastTelling = 20

// RankAnswers returns the pairs of bots that score at least some minimum, the most alike first. An answer weighs
// less the more bots give it, and nothing if a starter does or the move is forced.
func RankAnswers(bots, starters []Answers, minimum float64) []AnswerPair {
	all := plainAnswers(slices.Concat(bots, starters))
	plain, given := all[:len(bots)], all[len(bots):]
	telling := make([][]uint64, len(bots))
	sets := make([][]trait, len(bots))
	forced := forcedInputs(all)
	for bot, answers := range plain {
		telling[bot] = make([]uint64, len(answers))
		for input, answer := range answers {
			fromStarter := slices.ContainsFunc(given, func(starter []uint64) bool { return starter[input] == answer })
			if answer != 0 && !fromStarter && !forced[input] {
				telling[bot][input] = answer
				sets[bot] = append(sets[bot], trait{hash: mix(answer, uint64(input))})
			}
		}
	}
	var pairs []AnswerPair
	for _, pair := range rankSets(sets, func(shared, smaller, larger float64) float64 { return shared / max(leastTelling, (smaller+larger)/2) }) {
		if pair.Score < minimum {
			break
		}
		found := AnswerPair{Pair: pair}
		found.Asked, found.Same = agreement(plain[pair.A], plain[pair.B])
		_, found.Telling = agreement(telling[pair.A], telling[pair.B])
		pairs = append(pairs, found)
	}
	return pairs
}

func agreement(a, b []uint64) (asked, same int) {
	for input := range a {
		if a[input] == 0 || b[input] == 0 {
			continue
		}
		asked++
		if a[input] == b[input] {
			same++
		}
	}
	return asked, same
}

// forcedInputs marks those to which all who answered gave the same answer, if they are more than two.
func forcedInputs(all [][]uint64) map[int]bool {
	forced := map[int]bool{}
	for input := 0; len(all) > 0 && input < len(all[0]); input++ {
		var given []uint64
		for _, answers := range all {
			if answers[input] != 0 {
				given = append(given, answers[input])
			}
		}
		forced[input] = len(given) > 2 && len(slices.Compact(given)) == 1
	}
	return forced
}

// plainAnswers hashes each answer without what is not the move: spacing, case, the order of its commands, and the
// words after a command that no other bot uses, which are its chatter. All lists get the same length, with 0 for no answer.
func plainAnswers(bots []Answers) [][]uint64 {
	users, inputs := map[string]int{}, 0
	for _, answers := range bots {
		used := map[string]bool{}
		for _, word := range strings.FieldsFunc(strings.ToLower(strings.Join(answers, " ")), isSeparator) {
			used[word] = true
		}
		for word := range used {
			users[word]++
		}
		inputs = max(inputs, len(answers))
	}
	plain := make([][]uint64, len(bots))
	for bot, answers := range bots {
		plain[bot] = make([]uint64, inputs)
		for input, answer := range answers {
			if answer != "" {
				plain[bot][input] = hashOf(moveOf(answer, users)) | 1
			}
		}
	}
	return plain
}

func isSeparator(r rune) bool { return unicode.IsSpace(r) || endsCommand(r) }

func endsCommand(r rune) bool { return r == '|' || r == ';' }

func moveOf(answer string, users map[string]int) string {
	var commands []string
	for _, command := range strings.FieldsFunc(strings.ToLower(answer), endsCommand) {
		words := strings.Fields(command)
		for i := 1; i < len(words); i++ {
			if _, err := strconv.ParseFloat(words[i], 64); err != nil && users[words[i]] < 2 {
				words = words[:i]
			}
		}
		if len(words) > 0 {
			commands = append(commands, strings.Join(words, " "))
		}
	}
	slices.Sort(commands)
	return strings.Join(commands, "|")
}
