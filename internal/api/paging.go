package api

import (
	"strconv"

	"github.com/botarena/botarena/internal/api/wire"
)

// Paging chooses a page of a list. It is exported because huma sets only exported embedded fields.
//
// A cursor is an offset, or in a list that grows at its head the last id of the page before.
type Paging struct {
	Limit  int   `query:"limit" minimum:"1" maximum:"1000" default:"200"`
	Cursor int64 `query:"cursor" minimum:"0" maximum:"9007199254740991" doc:"The next of the page before."`
}

func (p Paging) offset() int { return int(p.Cursor) }

// probe is how many items to ask for: one more than the page shows that there is a next one.
func (p Paging) probe() int { return p.Limit + 1 }

// reach is probe for a list that can only be read from its start.
func (p Paging) reach() int { return p.offset() + p.probe() }

// pageAt cuts a page from items that were read at the offset.
func pageAt[T any](p Paging, items []T) ([]T, wire.Page) {
	return pageBefore(p, items, func(T) int64 { return p.Cursor + int64(p.Limit) })
}

// pageOf cuts a page from items that were read from the start.
func pageOf[T any](p Paging, items []T) ([]T, wire.Page) {
	return pageAt(p, items[min(p.offset(), len(items)):])
}

// pageBefore cuts a page from items that were read from below the cursor's id.
func pageBefore[T any](p Paging, items []T, idOf func(T) int64) ([]T, wire.Page) {
	if len(items) <= p.Limit {
		return items, wire.Page{}
	}
	return items[:p.Limit], wire.Page{Next: strconv.FormatInt(idOf(items[p.Limit-1]), 10)}
}

// each converts a list, and never returns nil, which JSON would show as null.
func each[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// eachOrError is each for a conversion that can fail.
func eachOrError[From, To any](c caller, items []From, convert func(caller, From) (To, error)) ([]To, error) {
	converted := make([]To, len(items))
	for i, item := range items {
		var err error
		converted[i], err = convert(c, item)
		if err != nil {
			return nil, err
		}
	}
	return converted, nil
}
