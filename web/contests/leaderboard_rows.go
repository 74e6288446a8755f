package contests

import (
	"context"
	"io"

	"github.com/a-h/templ"

	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/web/ui"
)

// tableKey names all that the rows of an unfiltered page depend on.
type tableKey struct {
	reading     int64
	page, seats int
	sealed      bool
	language    locale.Language
}

// rows are those of a page. They are rendered once for all readers, but for each reader's own.
func (p pages) rows(l *leaderboard) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		shared, err := p.sharedRows(ctx, l)
		for i := 0; i < len(shared) && err == nil; i++ {
			if row := l.shown[i]; ui.Owns(ctx, row.OwnerID) {
				err = p.standing(l, row, true).Render(ctx, w)
			} else {
				_, err = io.WriteString(w, shared[i])
			}
		}
		return err
	})
}

func (p pages) sharedRows(ctx context.Context, l *leaderboard) ([]string, error) {
	render := func(ctx context.Context) ([]string, error) {
		rows := make([]string, len(l.shown))
		for i, row := range l.shown {
			html, err := templ.ToGoHTML(ctx, p.standing(l, row, false))
			if err != nil {
				return nil, err
			}
			rows[i] = string(html)
		}
		return rows, nil
	}
	if l.matching < len(l.board.Rows) {
		return render(ctx)
	}
	return p.tables.Get(ctx, tableKey{l.board.Reading, l.page, l.Seats, l.sealed(), ui.VisitOf(ctx).Language}, render)
}
