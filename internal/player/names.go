package player

import "strings"

// ShortName says the name only once where a bot is named after its owner: "ann/ann v2" becomes "ann v2".
func ShortName(name string) string {
	owner, bot, _ := strings.Cut(name, "/")
	if bot == owner || strings.HasPrefix(bot, owner+" v") {
		return bot
	}
	return name
}
