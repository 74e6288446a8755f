package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"github.com/botarena/botarena/internal/similar/similartest"
)

// measureSimilar runs `botarena similar` on classes with copies in them, and on a large field.
func measureSimilar(ctx context.Context, b *bench) ([]row, error) {
	const classes, copies, entrants, botsEach = 25, 8, 500, 8
	found := 0
	for seed := range uint64(classes) {
		class := similartest.Class(seed, copies)
		scores, _, err := b.similar(ctx, class)
		if err != nil {
			return nil, err
		}
		count, _ := similartest.Found(class, scores)
		found += count
	}

	// Each entrant is several disguised bots in one file. That is large, and all share code, which is the slow case.
	random, originals := rand.New(rand.NewPCG(1, 1)), similartest.Originals()
	field, size := make([]similartest.Bot, entrants), 0
	for i := range field {
		extension := path.Ext(originals[random.IntN(len(originals))].Name)
		alike := slices.DeleteFunc(slices.Clone(originals), func(bot similartest.Bot) bool { return path.Ext(bot.Name) != extension })
		field[i].Name = fmt.Sprint("entrant", i, extension)
		for range botsEach {
			field[i].Source += similartest.Disguise(alike[random.IntN(len(alike))], random)
		}
		size += len(field[i].Source)
	}
	_, took, err := b.similar(ctx, field)
	return []row{
		{"disguised copies above every innocent pair", fmt.Sprintf("%d of %d", found, classes*copies), "95%", found*100 < 95*classes*copies},
		{fmt.Sprintf("similar, %d entrants of %d KiB", entrants, size/entrants>>10), fmt.Sprintf("%.1f s", took.Seconds()), "under 60 s", took >= time.Minute},
	}, err
}

func (b *bench) similar(ctx context.Context, class []similartest.Bot) (scores map[[2]string]float64, took time.Duration, err error) {
	dir, err := os.MkdirTemp(b.dir, "class")
	if err != nil {
		return nil, 0, err
	}
	cmd := b.command(ctx, "similar", "--json")
	cmd.Dir = dir
	for _, bot := range class {
		cmd.Args = append(cmd.Args, bot.Name)
		if err := os.WriteFile(filepath.Join(dir, bot.Name), []byte(bot.Source), 0o600); err != nil {
			return nil, 0, err
		}
	}
	started := time.Now()
	printed, err := output(cmd)
	took = time.Since(started)
	scores = map[[2]string]float64{}
	for line := range bytes.Lines(printed) {
		var pair struct {
			A, B  string
			Score float64
		}
		if err := json.Unmarshal(line, &pair); err != nil {
			return nil, 0, fmt.Errorf("read the line %q: %w", line, err)
		}
		scores[[2]string{pair.A, pair.B}] = pair.Score
	}
	return scores, took, err
}
