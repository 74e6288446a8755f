package main

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"time"
)

// healthCmd stands in for curl, which the container images do not have.
type healthCmd struct {
	Addr   string `help:"The address that the server or worker listens on." default:"127.0.0.1:8080" env:"BOTARENA_ADDR"`
	Strict bool   `help:"Fail on any trouble, such as no live worker, a full disk or an old backup."`
}

func (*healthCmd) Help() string {
	return `It asks /healthz, and prints nothing unless that fails.

Examples:

	botarena health
	botarena health --addr :9000`
}

func (c *healthCmd) Run(ctx context.Context) error {
	host, port, err := net.SplitHostPort(c.Addr)
	if err != nil {
		return fmt.Errorf("--addr must look like 127.0.0.1:8080: %w", err)
	}
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	address := "http://" + net.JoinHostPort(host, port) + "/healthz"
	if c.Strict {
		address += "?strict"
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	withoutProxy := http.Client{Transport: &http.Transport{}, Timeout: 10 * time.Second}
	response, err := withoutProxy.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		reason, _ := io.ReadAll(io.LimitReader(response.Body, 4000)) // the status alone will do
		return fmt.Errorf("%s: %s", response.Status, strings.TrimSpace(string(reason)))
	}
	return nil
}
