package client

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"

	"github.com/botarena/botarena/internal/api/wire"
)

// Register creates an account.
func (c *Client) Register(ctx context.Context, name, password string) error {
	return c.Do(ctx, http.MethodPost, "/users", wire.CredentialsRequest{Name: name, Password: password}, nil)
}

// CreateToken trades a password for a token, to be given to New. The label may be empty.
func (c *Client) CreateToken(ctx context.Context, name, password, label string) (string, error) {
	var request wire.TokenRequest
	request.Name, request.Password, request.Label = name, password, label
	answer, err := Post[wire.Token](ctx, c, "/tokens", request)
	return answer.Token, err
}

// RevokeToken ends the client's own token.
func (c *Client) RevokeToken(ctx context.Context) error {
	return c.Do(ctx, http.MethodDelete, "/tokens/current", nil, nil)
}

// Me returns whose token the client has.
func (c *Client) Me(ctx context.Context) (wire.Account, error) {
	return Get[wire.Account](ctx, c, "/me")
}

// Contests lists the contests that are listed for the caller. An unlisted one comes too if it is the one named.
func (c *Client) Contests(ctx context.Context, named string) (all []wire.Contest, err error) {
	err = eachPage(ctx, c, "/contests", nil, func(page wire.Contests) string {
		all = append(all, page.Contests...)
		return page.Next
	})
	if err != nil || named == "" || slices.ContainsFunc(all, func(listed wire.Contest) bool { return listed.Slug == named }) {
		return all, err
	}
	unlisted, err := Get[wire.Contest](ctx, c, "/contests/"+url.PathEscape(named))
	if Status(err) == http.StatusNotFound {
		return all, nil
	}
	return append(all, unlisted), err
}

// Bots lists all of a user's bots.
func (c *Client) Bots(ctx context.Context, owner string) (all []wire.Bot, err error) {
	err = eachPage(ctx, c, "/users/"+url.PathEscape(owner)+"/bots", nil, func(page wire.Bots) string {
		all = append(all, page.Bots...)
		return page.Next
	})
	return all, err
}

// Submit sends a new version of a bot, and returns its id.
func (c *Client) Submit(ctx context.Context, contest string, request wire.SubmissionRequest) (int64, error) {
	answer, err := Post[wire.Created](ctx, c, "/contests/"+url.PathEscape(contest)+"/submissions", request)
	return answer.ID, err
}

// Submission returns a submission's progress.
func (c *Client) Submission(ctx context.Context, id int64) (wire.Submission, error) {
	return Get[wire.Submission](ctx, c, fmt.Sprint("/submissions/", id))
}

// Leaderboard returns at most some rows of a leaderboard. The filters, which may be nil, are the call's query.
func (c *Client) Leaderboard(ctx context.Context, contest, division string, filters url.Values, most int) (board wire.Leaderboard, err error) {
	path := "/contests/" + url.PathEscape(contest) + "/divisions/" + url.PathEscape(division) + "/leaderboard"
	rows := []wire.Row{}
	err = eachPage(ctx, c, path, filters, func(page wire.Leaderboard) string {
		board, rows = page, append(rows, page.Rows...)
		if len(rows) >= most {
			return ""
		}
		return page.Next
	})
	board.Rows, board.Page = rows[:min(most, len(rows))], wire.Page{}
	return board, err
}

// Replay returns a match's replay as JSON.
func (c *Client) Replay(ctx context.Context, matchID int64) ([]byte, error) {
	return Get[[]byte](ctx, c, fmt.Sprintf("/matches/%d/replay", matchID))
}

// eachPage visits a list's pages for as long as visit returns a cursor.
func eachPage[T any](ctx context.Context, c *Client, path string, filters url.Values, visit func(T) (next string)) error {
	query := url.Values{}
	maps.Copy(query, filters)
	for {
		page, err := Get[T](ctx, c, path+"?"+query.Encode())
		if err != nil {
			return err
		}
		next := visit(page)
		if next == "" {
			return nil
		}
		query.Set("cursor", next)
	}
}
