package admin

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/web/ui"
)

func (p pages) audit(w http.ResponseWriter, r *http.Request) error {
	entries, err := p.accounts.AuditLog(r.Context(), ui.User(r.Context()), ui.FormID(r, "before"), perPage+1)
	if err != nil {
		return err
	}
	var next int64
	entries, more := onePage(entries)
	if more {
		next = entries[perPage-1].ID
	}
	return ui.Render(w, r, auditPage(entries, next))
}

var actionWords = map[string]locale.Text{
	"contest.create":      locale.New("Created a contest", "コンテストを作成"),
	"contest.update":      locale.New("Changed the settings", "設定を変更"),
	"announcement.post":   locale.New("Posted an announcement", "お知らせを投稿"),
	"announcement.delete": locale.New("Deleted an announcement", "お知らせを削除"),
	"submission.create":   locale.New("Submitted for an entrant", "代理で提出"),
	"submission.reject":   locale.New("Rejected a submission", "提出を却下"),
	"source.hide":         locale.New("Made a source private", "ソースを非公開に変更"),
	"bot.reactivate":      locale.New("Reactivated a version", "バージョンを再有効化"),
	"bot.withdraw":        locale.New("Withdrew a bot", "ボットを取り下げ"),
	"bot.disqualify":      locale.New("Disqualified a bot", "ボットを失格に"),
	"bot.reinstate":       locale.New("Reinstated a bot", "失格を取り消し"),
	"match.void":          locale.New("Voided a match", "対戦を無効に"),
	"match.replay":        locale.New("Had a match played again", "対戦をやり直し"),
	"rerun.start":         locale.New("Started a rerun", "再実行を開始"),
	"rerun.cancel":        locale.New("Cancelled a rerun", "再実行を中止"),
	"rerun.discard":       locale.New("Discarded a rerun", "再実行を破棄"),
	"rerun.publish":       locale.New("Published a rerun", "再実行を公開"),
	"rerun.roll_back":     locale.New("Rolled back a rerun", "再実行の公開を取り消し"),
	"job.retry":           locale.New("Retried a job", "ジョブを再試行"),
	"user.create":         locale.New("Created an account", "アカウントを作成"),
	"user.delete":         locale.New("Deleted an account", "アカウントを削除"),
	"user.grant-admin":    locale.New("Made an admin", "管理者に任命"),
	"user.revoke-admin":   locale.New("Took an admin's rights", "管理者を解任"),
	"user.reset-link":     locale.New("Made a password link", "パスワード設定リンクを発行"),
	"user.suspend":        locale.New("Suspended a user", "ユーザーを停止"),
	"user.restore":        locale.New("Lifted a suspension", "停止を解除"),
}

func actionWord(action string) locale.Text {
	return cmp.Or(actionWords[action], locale.Verbatim(action))
}

// subjectPath is the page of what an entry is about, or "". A user has none, since names do not last.
func subjectPath(entry identity.AuditEntry) string {
	kind, _, _ := strings.Cut(entry.Action, ".")
	words := strings.Fields(entry.Subject)
	switch {
	case kind == "contest" || kind == "announcement":
		return contestPath(entry.Subject)
	case kind == "user" || len(words) < 2:
		return ""
	}
	folders := map[string]string{"bot": "/admin/bots/", "match": "/admin/matches/", "rerun": "/admin/reruns/", "submission": "/submissions/"}
	if folder, known := folders[words[0]]; known {
		return folder + words[1]
	}
	return ""
}
