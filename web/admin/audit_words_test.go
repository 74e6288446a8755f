package admin

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/web/ui"
)

func TestTheAuditLogInJapanese(t *testing.T) {
	ctx := ui.WithVisit(t.Context(), &ui.Visit{Language: locale.Japanese})
	for _, test := range []struct{ action, subject, detail, want string }{
		{"bot.disqualify", "bot 7 (ada/a in b in cup)", "as the final", "ボット7（cupのada/a in b） as the final"},
		{"rerun.publish", "rerun 3", "as the final", "再実行3 最終結果として公開"},
		{"rerun.start", "rerun 3", "divisions: open; format: knockout; house bots: false", "再実行3 部門：open／形式：トーナメント／ハウスボット：なし"},
		{"contest.update", "cup", "title: none → true; or not; visibility: public → private", "cup タイトル：なし→true; or not／公開範囲：公開→非公開"},
		{"participant.import", "cup", "12 created, 0 existing added, 3 updated", "cup 新規作成12件、既存アカウントの追加0件、更新3件"},
		{"user.suspend", "match 5", "spam", "match 5 spam"},
	} {
		entry := identity.AuditEntry{Action: test.action, Subject: test.subject, Detail: test.detail}
		if got := subjectWords(ctx, entry) + " " + detailWords(ctx, entry); got != test.want {
			t.Errorf("%s reads %q, want %q", test.action, got, test.want)
		}
	}
}

// The use cases write their entries as literals, so this finds one that the page has no words for.
func TestEveryAuditedActionAndFieldHasWords(t *testing.T) {
	action := regexp.MustCompile(`(?:Audit|[cC]hange|rule|audit\w*|closing)[({][^\n]*?"([a-z]+\.[a-z_-]+)"`)
	fields := map[string]*regexp.Regexp{
		"settings/audit.go": regexp.MustCompile(`(?m)^\t\t\{"([a-z ]+)", `),
		"reruns/reruns.go":  regexp.MustCompile(`(?m)^\t+add\([^"]*"([a-z ]+)"`),
	}
	checked := 0
	visit := func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		source, err := os.ReadFile(path)
		for _, found := range action.FindAllSubmatch(source, -1) {
			checked++
			if _, known := actionWords[string(found[1])]; !known {
				t.Errorf("actionWords lacks %s, of %s", found[1], path)
			}
		}
		if field := fields[strings.TrimPrefix(path, "../../internal/contest/")]; field != nil {
			for _, found := range field.FindAllSubmatch(source, -1) {
				checked++
				if _, known := auditFields[string(found[1])]; !known {
					t.Errorf("auditFields lacks %s, of %s", found[1], path)
				}
			}
		}
		return err
	}
	for _, root := range []string{"../../internal/contest", "../../internal/account"} {
		if err := filepath.WalkDir(root, visit); err != nil {
			t.Fatal(err)
		}
	}
	if checked < 70 {
		t.Errorf("only %d actions and fields were found", checked)
	}
}
