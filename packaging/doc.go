// Package packaging holds the files that put botarena on a server: the systemd unit, its settings, the AppArmor
// profile and the Debian package's scripts. Its Go files only test those, and the scripts that set up a clone.
// `make test-vm` tests them on a booted system.
package packaging
