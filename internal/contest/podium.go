package contest

// podiumPlaces is how many steps a podium has.
const podiumPlaces = 3

// Placing is a contender's rank.
type Placing struct {
	Contender
	Rank int
	// Standing is nil in a knockout, where ratings decide nothing.
	Standing *Standing
}

// PlacingsOf gives a leaderboard's rows as placings.
func PlacingsOf(rows []Row) []Placing {
	placings := make([]Placing, len(rows))
	for i, row := range rows {
		version := Occupant{
			SubmissionID: row.SubmissionID, BotID: row.BotID, OwnerID: row.OwnerID,
			Bot: row.Bot, Owner: row.Owner, Language: row.Language, Version: row.Version,
		}
		placings[i] = Placing{Contender: Contender{Versions: []Occupant{version}}, Rank: row.Rank, Standing: &rows[i].Standing}
	}
	return placings
}

// Podium is the winners among contestants. House bots take no place on it.
type Podium struct {
	// Places are best first, and ranked among themselves. Those who are level share one, so there may be more than three.
	Places []Placing
	// BehindHouse means that a house bot ranked above one of them.
	BehindHouse bool
}

// PodiumOf picks the winners from placings that are best first.
func PodiumOf(placings []Placing) Podium {
	var podium Podium
	place, lastRank := 0, 0
	for _, placing := range placings {
		if placing.IsHouse() {
			continue
		}
		if placing.Rank != lastRank {
			place, lastRank = len(podium.Places)+1, placing.Rank
		}
		if place > podiumPlaces {
			break
		}
		podium.BehindHouse = podium.BehindHouse || place != placing.Rank
		placing.Rank = place
		podium.Places = append(podium.Places, placing)
	}
	return podium
}
