package contest

import "github.com/botarena/botarena/internal/locale"

// SDKOffer is what an admin is shown of a game of CodinGame's SDK before it is installed.
type SDKOffer struct {
	// SDK is its version.
	SDK      string        `json:"sdk"`
	Licences []locale.Text `json:"licences"`
	// Levels are those that the game declares, lowest first.
	Levels    []SDKLevel `json:"levels"`
	Suggested SDKChoices `json:"suggested"`
}

// SDKLevel is one league of an SDK game.
type SDKLevel struct {
	Number int `json:"number"`
	// Boss is the file of its boss. It is empty if there is none, or it has been blanked out.
	Boss string `json:"boss,omitempty"`
}

// SDKChoices are an admin's answer to an SDKOffer.
type SDKChoices struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	// Levels become the leagues, lowest first.
	Levels []int `json:"levels"`
	// SDK is the version to build with.
	SDK string `json:"sdk"`
}

// Proposal returns the admin's last choices, or else the suggested ones. The installation must have an Offer.
func (i Installation) Proposal() SDKChoices {
	if i.Choices != nil {
		return *i.Choices
	}
	return i.Offer.Suggested
}
