package remote

import (
	"context"
	"os"
	"regexp"
	"strconv"

	"github.com/botarena/botarena/internal/match"
)

// ParseMatch reads a match's id, or the address of its page or replay, unless a file has that name.
// The server is empty for a bare id.
func ParseMatch(name string) (server string, id int64, ok bool) {
	parts := regexp.MustCompile(`^(?:(.+?)(?:/api/v1)?/matches/(\d+)(?:[/?#].*)?|(\d+))$`).FindStringSubmatch(name)
	if _, err := os.Stat(name); err == nil || parts == nil {
		return "", 0, false
	}
	id, err := strconv.ParseInt(parts[2]+parts[3], 10, 64)
	return parts[1], id, err == nil
}

// Replay fetches a match's replay.
func (s *Session) Replay(ctx context.Context, id int64) (*match.Replay, error) {
	content, err := s.api.Replay(ctx, id)
	if err != nil {
		return nil, s.advise(err)
	}
	return match.Decode(content)
}
