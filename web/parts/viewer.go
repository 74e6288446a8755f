package parts

import "github.com/botarena/botarena/internal/game"

// ViewerScript is the asset that draws a game. For an installed game it is the site's own, which keeps
// whatever the game brings in a sandboxed frame.
func ViewerScript(g *game.Game) string {
	if g.BuiltIn() {
		return "games/" + g.Name + "/viewer.js"
	}
	return "js/player/installed.js"
}

// ViewerStyles are the assets that style a game's viewer.
func ViewerStyles(g *game.Game) []string {
	if g.BuiltIn() {
		return []string{"games/" + g.Name + "/viewer.css"}
	}
	return nil
}
