package store

import (
	"context"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/topic"
)

// AskAboutInstallation makes an installation wait for an admin, with the folder that the offer describes.
func (q Queries) AskAboutInstallation(ctx context.Context, id int64, offer contest.SDKOffer, folder []byte) error {
	_, err := q.changeInstallation(ctx, id, `status = 'asking', offer = $2, folder = $3`, offer, folder)
	return err
}

// ConfirmInstallation queues an installation that was asking, and reports false if it was not.
func (tx *Tx) ConfirmInstallation(ctx context.Context, id int64, choices contest.SDKChoices, folder []byte) (bool, error) {
	return tx.answerInstallation(ctx, id, `status = 'queued', game = $2, choices = $3, folder = $4, log = '[]'`, choices.Name, choices, folder)
}

// DeclineInstallation ends an installation that was asking and frees its files. It reports false if it was not asking.
func (tx *Tx) DeclineInstallation(ctx context.Context, id int64, step contest.InstallStep) (bool, error) {
	return tx.answerInstallation(ctx, id, `status = 'failed', folder = NULL, log = log || $2::jsonb`, []contest.InstallStep{step})
}

func (tx *Tx) answerInstallation(ctx context.Context, id int64, assignments string, args ...any) (bool, error) {
	changed, err := tx.changed(ctx, `UPDATE game_versions SET `+assignments+` WHERE id = $1 AND status = 'asking'`, append([]any{id}, args...)...)
	if err != nil || !changed {
		return false, err
	}
	return true, tx.Notify(ctx, topic.GameVersion.Of(id))
}

// GameVersionsByFolderHash lists the ready versions that have a folder.
func (q Queries) GameVersionsByFolderHash(ctx context.Context, hash string) ([]int64, error) {
	return column[int64](ctx, q, `SELECT id FROM game_versions WHERE number IS NOT NULL AND description->'Referee'->>'FolderHash' = $1 ORDER BY id`,
		contest.Storable(hash))
}
