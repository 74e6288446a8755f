package backup

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/botarena/botarena/internal/store/storetest"
)

func TestAScheduleKeepsTheNewestAndTouchesNothingElse(t *testing.T) {
	t.Parallel()
	db, schedule := storetest.New(t), Schedule{Folder: filepath.Join(t.TempDir(), "new", "backups"), Every: time.Hour, Keep: 2}
	check(t, schedule.Check())
	now := time.Now().UTC()
	name := func(age time.Duration) string { return now.Add(-age).Format(nameLayout) }
	kept := []string{"by-hand.backup", name(2 * time.Hour), name(-48 * time.Hour)}
	for _, file := range append([]string{name(3 * time.Hour), name(30 * time.Hour), draftPrefix + "1"}, kept...) {
		path := filepath.Join(schedule.Folder, file)
		check(t, os.WriteFile(path, nil, 0o600))
		check(t, os.Chtimes(path, now, now.Add(-2*abandonedAfter)))
	}

	_, err := schedule.step(t.Context(), db)
	check(t, err)
	wait, err := schedule.step(t.Context(), db)
	check(t, err)
	if wait <= 0 || wait > time.Hour {
		t.Errorf("the next backup is due in %v, want within the hour", wait)
	}
	files, err := os.ReadDir(schedule.Folder)
	check(t, err)
	added := slices.DeleteFunc(slices.Clone(files), func(file os.DirEntry) bool { return slices.Contains(kept, file.Name()) })
	if len(added) != 1 || len(files) != len(kept)+1 {
		t.Fatalf("the folder holds %v, want %v and one new backup", files, kept)
	}
	written, err := os.Open(filepath.Join(schedule.Folder, added[0].Name()))
	check(t, err)
	defer written.Close()
	check(t, Restore(t.Context(), empty(t), written))
}
