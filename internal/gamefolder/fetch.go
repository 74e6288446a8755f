package gamefolder

import (
	"context"
	"path"
	"strings"

	"github.com/botarena/botarena/internal/source"
)

// Fetch downloads a game from GitHub. The URL may name a repository, a folder in one, or a manifest.
func Fetch(ctx context.Context, github *source.GitHub, url string) (source.Files, error) {
	location, err := source.ParseURL(url)
	if err != nil {
		return nil, err
	}
	fetched, err := github.Fetch(ctx, location)
	if err != nil {
		return nil, err
	}
	folder, _ := path.Split(fetched.Entry)
	files := source.Files{}
	for name, content := range fetched.Files {
		if within, inside := strings.CutPrefix(name, folder); inside {
			files[within] = content
		}
	}
	return files, nil
}
