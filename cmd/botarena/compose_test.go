package main

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/server/servertest"
)

// Compose drops a variable of .env that docker-compose.yml does not list, and says nothing.
func TestComposePassesOnEverySetting(t *testing.T) {
	compose := string(servertest.Must(os.ReadFile("../../docker-compose.yml"))(t))
	insideAContainer := []string{"BOTARENA_ADDR", "BOTARENA_CACHE", "BOTARENA_DATA", "BOTARENA_LANGUAGE_DIR"}
	for _, command := range newParser(t.Context()).Model.Children {
		if command.Name != "serve" && command.Name != "worker" {
			continue
		}
		for _, flag := range command.Flags {
			for _, variable := range flag.Envs {
				if !slices.Contains(insideAContainer, variable) && !strings.Contains(compose, "  "+variable+":") {
					t.Errorf("docker-compose.yml does not pass %s on to %s", variable, command.Name)
				}
			}
		}
	}
}
