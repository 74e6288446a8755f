package admin

import "testing"

func TestLocalOrigins(t *testing.T) {
	for origin, want := range map[string]bool{
		"http://127.0.0.1:8080": true, "http://localhost:8080": true, "http://[::1]:8080": true, "http://0.0.0.0:8080": true,
		"http://192.168.1.20:8080": false, "https://arena.example.edu": false, "https://localhost.example.edu": false,
	} {
		if got := isLocal(origin); got != want {
			t.Errorf("isLocal(%q) = %t, want %t", origin, got, want)
		}
	}
}
