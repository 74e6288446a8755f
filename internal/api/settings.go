package api

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/game"
)

// partial is a body that keeps its text, which tells a field that was left out from one set to its zero.
type partial[T any] struct {
	value T
	text  []byte
}

// Schema implements huma.SchemaProvider.
func (partial[T]) Schema(registry huma.Registry) *huma.Schema {
	return registry.Schema(reflect.TypeFor[T](), true, "")
}

// UnmarshalJSON implements json.Unmarshaler.
func (p *partial[T]) UnmarshalJSON(text []byte) error {
	p.text = slices.Clone(text)
	return json.Unmarshal(text, &p.value)
}

// settingsOf shares no memory with its argument, so that patch may write into the result.
func settingsOf(s contest.AllSettings) wire.Settings {
	options := map[string]string{}
	maps.Copy(options, s.Options)
	settings := wire.Settings{
		Title: s.Title, Description: s.Description, ContactURL: s.ContactURL,
		Visibility: string(s.Visibility), RegistrationClosed: s.RegistrationClosed,
		League: s.League, HideHouseSource: s.HideHouseSource, PublishAfterEnd: s.PublishAfterEnd,
		FirstAnswerMillis: int32(s.Limits.FirstAnswer.Milliseconds()), AnswerMillis: int32(s.Limits.Answer.Milliseconds()),
		GraceMillis: int32(s.Limits.Grace.Milliseconds()), MemoryMiB: int32(s.Limits.MemoryBytes >> 20),
		Languages: append([]string{}, s.Languages...), Options: options, Seats: s.Seats, TeamSize: s.TeamSize,
		BotsPerUser: s.BotsPerUser, LadderGames: s.LadderGames, DirectEntry: s.DirectEntry, InviteCode: s.InviteCode, Revision: s.Revision,
	}
	if s.OpensAt != nil {
		settings.OpensAt = new(s.OpensAt.UTC())
	}
	if s.Deadline != nil {
		settings.Deadline = new(s.Deadline.UTC())
	}
	return settings
}

// patch applies the settings that a request's body names.
func patch(old contest.AllSettings, body []byte) (contest.AllSettings, error) {
	s := settingsOf(old)
	err := json.Unmarshal(body, &s)
	return contest.AllSettings{InviteCode: s.InviteCode, Revision: s.Revision, Settings: contest.Settings{
		Title: s.Title, Description: s.Description, ContactURL: s.ContactURL,
		Visibility: contest.Visibility(s.Visibility), RegistrationClosed: s.RegistrationClosed,
		League: s.League, HideHouseSource: s.HideHouseSource, PublishAfterEnd: s.PublishAfterEnd,
		Limits: game.Limits{
			FirstAnswer: time.Duration(s.FirstAnswerMillis) * time.Millisecond, Answer: time.Duration(s.AnswerMillis) * time.Millisecond,
			Grace: time.Duration(s.GraceMillis) * time.Millisecond, MemoryBytes: int64(s.MemoryMiB) << 20,
		},
		Languages: s.Languages, Options: s.Options, Seats: s.Seats, BotsPerUser: s.BotsPerUser, LadderGames: s.LadderGames,
		DirectEntry: s.DirectEntry, OpensAt: s.OpensAt, Deadline: s.Deadline, TeamSize: s.TeamSize,
	}}, err
}
