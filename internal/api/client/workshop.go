package client

import (
	"context"
	"fmt"
	"net/http"
	"net/url"

	"github.com/botarena/botarena/internal/api/wire"
)

func workingCopyPath(contest string) string {
	return "/contests/" + url.PathEscape(contest) + "/working-copy"
}

// WorkingCopy returns a bot's files in the workshop.
func (c *Client) WorkingCopy(ctx context.Context, contest string, bot wire.WorkshopBotRequest) (wire.WorkingCopy, error) {
	return Get[wire.WorkingCopy](ctx, c, workingCopyPath(contest)+"?"+url.Values{"bot": {bot.Bot}, "role": {bot.Role}}.Encode())
}

// ReplaceWorkingCopy replaces them.
func (c *Client) ReplaceWorkingCopy(ctx context.Context, contest string, request wire.WorkingCopyRequest) (saved wire.SavedCopy, err error) {
	err = c.Do(ctx, http.MethodPut, workingCopyPath(contest), request, &saved)
	return saved, err
}

// PlayWorkingCopy plays them, and returns the match's id.
func (c *Client) PlayWorkingCopy(ctx context.Context, contest string, bot wire.WorkshopBotRequest) (int64, error) {
	answer, err := Post[wire.Created](ctx, c, workingCopyPath(contest)+"/matches", bot)
	return answer.ID, err
}

// AwaitResult returns once a match is over.
func (c *Client) AwaitResult(ctx context.Context, matchID int64) (wire.MatchResult, error) {
	for {
		result, err := Get[wire.MatchResult](ctx, c, fmt.Sprintf("/matches/%d/result?wait=20", matchID))
		if err != nil || result.Over {
			return result, err
		}
	}
}
