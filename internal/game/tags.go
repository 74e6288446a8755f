package game

import "github.com/botarena/botarena/internal/locale"

// Tag says what kind of deal a match had, so that a bot's results can be broken down by it.
// A match may have several with one name.
type Tag struct {
	Name  locale.Text `json:"name"`
	Value string      `json:"value"`
	// Amount means that the value is a number whose neighbours are alike, as sizes are and station numbers are not.
	Amount bool `json:"amount,omitempty"`
}

// Tagged is a State that can describe its deal. It is asked before the first step.
type Tagged interface {
	Tags() []Tag
}

// Concluded is a State that can say why its match ended. It is asked after the last step.
type Concluded interface {
	Ending() locale.Text
}

// DealTags describes the deal of a built-in game. It follows from the setup, so no match needs to store it.
func (g *Game) DealTags(setup Setup) (_ []Tag, err error) {
	defer CatchPanic(&err)
	state, err := g.Begin(setup)
	if tagged, ok := state.(Tagged); ok && err == nil {
		return tagged.Tags(), nil
	}
	return nil, err
}
