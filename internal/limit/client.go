// Package limit shares a server out among its clients: how often each may try something, whose heavy work is
// done next, and how much each may hold meanwhile. Each process keeps its own counts, in memory.
// It knows no routes, no users' rights and no database.
package limit

import (
	"context"
	"net/netip"
	"strconv"
)

type addressKey struct{}

// WithAddress records where a request comes from.
// An IPv6 client counts as its /64, all of which is usually one subscriber's.
func WithAddress(ctx context.Context, address netip.Addr) context.Context {
	address = address.Unmap()
	if address.Is6() {
		address = netip.PrefixFrom(address, 64).Masked().Addr()
	}
	return context.WithValue(ctx, addressKey{}, address.String())
}

// Address returns what WithAddress recorded, or "".
func Address(ctx context.Context) string {
	address, _ := ctx.Value(addressKey{}).(string)
	return address
}

// Client names whose share a request uses: its user's, or its address's when userID is 0.
func Client(ctx context.Context, userID int64) string {
	if userID == 0 {
		return Address(ctx)
	}
	return "user " + strconv.FormatInt(userID, 10)
}
