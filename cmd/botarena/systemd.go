package main

import (
	"fmt"
	"net"
	"os"
)

// tellSystemdReady ends the wait of `systemctl start`, as sd_notify(3) does. Outside systemd it does nothing.
func tellSystemdReady() error {
	socket := os.Getenv("NOTIFY_SOCKET")
	if socket == "" {
		return nil
	}
	systemd, err := net.DialUnix("unixgram", nil, &net.UnixAddr{Name: socket})
	if err != nil {
		return fmt.Errorf("connect to NOTIFY_SOCKET: %w", err)
	}
	defer systemd.Close()
	if _, err := systemd.Write([]byte("READY=1")); err != nil {
		return fmt.Errorf("write to NOTIFY_SOCKET: %w", err)
	}
	return nil
}
