package migrations_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"testing"
)

// released has the SHA-256 of each migration that a release has shipped. A release adds its own.
var released = map[string]string{
	"00001_accounts.sql": "e3f3dc7119e17b7f76f844e8a34e0f9fc5b6bb57becbb33c53536a1de560ffde",
	"00002_contests.sql": "6b7d1dd86b64ba65616041849e6b41a31c49368e91f68a5da1e510010552ec18",
}

func TestReleasedMigrationsAreUnchanged(t *testing.T) {
	t.Parallel()
	for name, want := range released {
		content, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprintf("%x", sha256.Sum256(content)); got != want {
			t.Errorf("%s has changed, but databases that have applied it will not do so again: undo the change, and add a migration", name)
		}
	}
}
