package workbench

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/botarena/botarena/internal/tuning"
)

// saveInterval is the most play that is lost when a tuning is killed outright.
const saveInterval = 2 * time.Second

// savedTuning is all that a stopped tuning needs to go on, since the values that it tries follow from its seed and scores.
type savedTuning struct {
	FirstSeed int64     `json:"first_seed,string"`
	Scores    []float64 `json:"scores"`
	Faults    int       `json:"faults"`

	path    string
	savedAt time.Time
}

// openSaved finds what the same tuning has played before, or starts afresh.
func (t *tuner) openSaved() (*savedTuning, error) {
	cache, err := t.cacheDir()
	if err != nil {
		return nil, err
	}
	saved := &savedTuning{FirstSeed: t.Setup.Seed, path: filepath.Join(cache, "tunings", t.fingerprint()+".json"), savedAt: time.Now()}
	if t.Restart {
		return saved, saved.remove()
	}
	content, err := os.ReadFile(saved.path)
	if errors.Is(err, fs.ErrNotExist) {
		return saved, nil
	}
	if err == nil {
		err = json.Unmarshal(content, saved)
	}
	if err != nil {
		return nil, fmt.Errorf("read the stopped tuning in %s (--restart begins again): %w", saved.path, err)
	}
	return saved, nil
}

// fingerprint covers all that decides the games, so that an edited bot is never tuned on its older self's results.
func (t *tuner) fingerprint() string {
	setup := t.Setup
	if t.FirstSeed == nil {
		setup.Seed = 0
	}
	hash := sha256.New()
	fmt.Fprintln(hash, tuning.Version, t.Game.Name, t.Game.Referee.FolderHash, setup, t.Limits, t.Parameters, t.games())
	for _, each := range botsOf(t.matchups) {
		fmt.Fprintf(hash, "%q %q %q %q\n", each.key, each.ready.Dir, each.ready.Args, each.parameters.settings())
		// What a command runs is among its arguments.
		for _, arg := range each.ready.Args {
			if info, err := os.Stat(arg); err == nil && info.Mode().IsRegular() {
				fmt.Fprintln(hash, info.Size(), info.ModTime().UnixNano())
			}
		}
	}
	return fmt.Sprintf("%.16x", hash.Sum(nil))
}

func (s *savedTuning) add(score float64) error {
	s.Scores = append(s.Scores, score)
	if time.Since(s.savedAt) < saveInterval {
		return nil
	}
	return s.save()
}

// save replaces the file at once, so that it is whole whenever the process ends.
func (s *savedTuning) save() error {
	content, err := json.Marshal(s)
	draft := fmt.Sprintf("%s.%d", s.path, os.Getpid())
	if err == nil {
		err = os.MkdirAll(filepath.Dir(s.path), 0o755)
	}
	if err == nil {
		err = os.WriteFile(draft, content, 0o644)
	}
	if err == nil {
		err = os.Rename(draft, s.path)
	}
	if err != nil {
		return fmt.Errorf("save the tuning: %w", err)
	}
	s.savedAt = time.Now()
	return nil
}

func (s *savedTuning) remove() error {
	if err := os.Remove(s.path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("remove the saved tuning: %w", err)
	}
	return nil
}
