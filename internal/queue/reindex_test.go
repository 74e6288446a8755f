package queue

import (
	"slices"
	"testing"

	"github.com/jackc/pgx/v5"
)

func TestReindexRebuildsEveryIndexAndClearsWhatAnInterruptedOneLeft(t *testing.T) {
	r := newRig(t)
	indexes := func(column string) []string {
		found, err := list(t.Context(), r.Queue, pgx.RowTo[string], `SELECT `+column+`::text FROM pg_index JOIN pg_class c ON c.oid = indexrelid
			WHERE indrelid = 'river_job'::regclass ORDER BY relname`)
		r.check(err)
		return found
	}
	names, files := indexes("relname"), indexes("relfilenode")
	r.addBuild("c")
	r.addBuild("c")
	if _, err := r.db.Pool.Exec(t.Context(), `CREATE UNIQUE INDEX CONCURRENTLY river_job_kind_ccnew ON river_job (kind)`); err == nil {
		t.Fatal("the index was to fail, and so to stay behind")
	}

	r.check(r.reindex(t.Context()))
	if got := indexes("relname"); !slices.Equal(got, names) {
		t.Errorf("the indexes are %v, want %v", got, names)
	}
	for i, file := range indexes("relfilenode") {
		if slices.Contains(files, file) {
			t.Errorf("%s was not rebuilt", names[i])
		}
	}
}
