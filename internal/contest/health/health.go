// Package health finds what an operator must see to before contestants suffer from it.
package health

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/disk"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/queue"
	"github.com/botarena/botarena/internal/store"
)

// Kind names a trouble for a program.
type Kind string

// The kinds of trouble.
const (
	FullDisk        Kind = "full_disk"
	NoWorker        Kind = "no_worker"
	MissingLanguage Kind = "missing_language"
	StuckQueue      Kind = "stuck_queue"
	ParkedJobs      Kind = "parked_jobs"
	OldBackup       Kind = "old_backup"
)

const (
	stuckAfter = 10 * time.Minute
	// patienceWithoutSchedule is how long submissions may go without a backup on a site that makes them by hand.
	patienceWithoutSchedule = 7 * 24 * time.Hour
)

// Trouble is something that is wrong now.
type Trouble struct {
	Kind Kind
	// Summary may be shown to anyone.
	Summary locale.Text
	// Detail names hosts, folders or errors, and is set only for an admin.
	Detail string
}

// Host is what this process knows of its own machine.
type Host struct {
	// Folders are those that it writes to.
	Folders []string
	// BackupEvery is 0 unless it makes backups on a schedule.
	BackupEvery time.Duration
}

// Service is safe for concurrent use once Host is set.
type Service struct {
	Host Host

	db   *store.Store
	jobs *queue.Queue
}

// New returns the service.
func New(db *store.Store, jobs *queue.Queue) *Service { return &Service{db: db, jobs: jobs} }

// Troubles lists what is wrong with the whole installation, the most urgent first.
func (s *Service) Troubles(ctx context.Context, actor *identity.User) (_ []Trouble, err error) {
	defer problem.Doing(&err, "look for troubles")
	workers, err := s.db.LiveWorkers(ctx)
	if err != nil {
		return nil, err
	}
	ofWork, err := s.workTroubles(ctx, workers)
	if err != nil {
		return nil, err
	}
	backups, err := s.db.BackupState(ctx)
	if err != nil {
		return nil, err
	}
	troubles := slices.Concat(s.diskTroubles(workers), ofWork, s.backupTroubles(backups))
	if !identity.IsAdmin(actor) {
		for i := range troubles {
			troubles[i].Detail = ""
		}
	}
	return troubles, nil
}

func (s *Service) diskTroubles(workers []contest.Worker) (troubles []Trouble) {
	for _, folder := range s.Host.Folders {
		if disk.IsLow(folder) {
			troubles = append(troubles, Trouble{FullDisk, locale.New("A disk of the server has less than 1 GiB left. Make room, or nothing more can be saved."), folder})
		}
	}
	for _, worker := range workers {
		if worker.DiskIsLow {
			troubles = append(troubles, Trouble{FullDisk, locale.New("The disk of a worker has less than 1 GiB left. Make room, or its builds will wait."), worker.Host})
		}
	}
	return troubles
}

func (s *Service) workTroubles(ctx context.Context, workers []contest.Worker) (troubles []Trouble, err error) {
	waiting, err := s.jobs.Waiting(ctx, stuckAfter)
	if err != nil {
		return nil, err
	}
	inUse, err := s.db.LanguagesInUse(ctx)
	if err != nil {
		return nil, err
	}
	missing := slices.DeleteFunc(slices.Concat(inUse, waiting.Languages), func(language string) bool { return contest.AnyCanRun(workers, language) })
	slices.Sort(missing)
	add := func(kind Kind, summary locale.Text) {
		troubles = append(troubles, Trouble{Kind: kind, Summary: summary})
	}
	if len(workers) == 0 {
		add(NoWorker, locale.New("No worker is running, so nothing is built or played."))
	}
	if len(workers) > 0 && len(missing) > 0 {
		add(MissingLanguage, locale.Sprintf("No worker offers %s, so the bots and games that need it wait. `botarena doctor` says what to install.",
			strings.Join(slices.Compact(missing), ", ")))
	}
	if len(workers) > 0 && waiting.Stuck > 0 {
		add(StuckQueue, locale.Sprintf("Jobs are waiting, and none of their kind has started for %.0f minutes. Look at the workers' logs, or restart them.",
			stuckAfter.Minutes()))
	}
	if waiting.Parked > 0 {
		add(ParkedJobs, locale.New("Some jobs kept failing, and wait for an admin."))
	}
	return troubles, nil
}

func (s *Service) backupTroubles(backups store.BackupState) []Trouble {
	patience := patienceWithoutSchedule
	if s.Host.BackupEvery > 0 {
		patience = 2 * s.Host.BackupEvery
	}
	switch {
	case backups.Failure != "" && s.Host.BackupEvery > 0:
		return []Trouble{{OldBackup, locale.New("The latest scheduled backup failed."), backups.Failure}}
	case backups.UnsavedFor <= patience:
		return nil
	case backups.MadeAt == nil:
		return []Trouble{{Kind: OldBackup, Summary: locale.New("No backup is known. Run `botarena backup`, or schedule backups with --backup-dir.")}}
	}
	return []Trouble{{Kind: OldBackup, Summary: locale.Sprintf("The last backup is from %s, and lacks what was submitted since.", backups.MadeAt.UTC().Format(time.DateOnly))}}
}
