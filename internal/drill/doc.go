// Package drill tests the botarena binary from outside, as its operator meets it: stopping it,
// killing it, filling its disk, backing it up, installing it. It holds tests only.
//
// The quick ones run with `make test`. Build tags select the long ones: drill (`make drill`),
// containers (`make test-containers`), install (`make test-install`), upgrade (`make test-upgrade`)
// and vm (`make test-vm`).
package drill
