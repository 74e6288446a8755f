package catalog

import (
	"context"
	"io/fs"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/problem"
)

// SDKViewer returns the viewer of a game of CodinGame's SDK, by the hash of its folder. It needs no rights:
// only someone who may watch a match of the game, or who has its files already, can know that hash.
func (c *Catalog) SDKViewer(ctx context.Context, folderHash string) (script []byte, err error) {
	defer problem.Doing(&err, "find the viewer %.64q", folderHash)
	ids, err := c.db.GameVersionsByFolderHash(ctx, folderHash)
	if err != nil {
		return nil, err
	}
	for _, id := range ids {
		found, err := c.version(ctx, c.db.Queries, id)
		if err != nil {
			return nil, err
		}
		if !found.missing && found.game.Referee.SDK != "" && found.game.OwnViewer {
			return fs.ReadFile(found.game.Files, game.ViewerScript)
		}
	}
	return nil, problem.New(problem.NotFound, "there is no such viewer")
}
