# shellcheck shell=sh
export CGO_ENABLED=0 GOTOOLCHAIN=local GOPROXY=off GOENV=off GOWORK=off GOFLAGS=-buildvcs=false
# With no home folder, the go command starts no telemetry process.
unset HOME
export GOPATH="$TMPDIR/path"
