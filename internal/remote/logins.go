package remote

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

const loginsFormat = 1

// logins is the file that `botarena login` writes.
type logins struct {
	Format int `json:"format"`
	// Server is the one last logged in to.
	Server string `json:"server"`
	// Tokens are by server.
	Tokens map[string]string `json:"tokens"`
}

// loginsPath honours XDG_CONFIG_HOME on every system.
func loginsPath() (string, error) {
	dir := os.Getenv("XDG_CONFIG_HOME")
	if !filepath.IsAbs(dir) {
		var err error
		dir, err = os.UserConfigDir()
		if err != nil {
			return "", fmt.Errorf("there is no folder to keep a login in: %w", err)
		}
	}
	return filepath.Join(dir, "botarena", "logins.json"), nil
}

func loadLogins() (logins, error) {
	saved := logins{Format: loginsFormat}
	path, err := loginsPath()
	if err != nil {
		return saved, nil //nolint:nilerr // with no folder for it, nobody has logged in
	}
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return saved, nil
	} else if err != nil {
		return saved, err
	}
	if err := json.Unmarshal(content, &saved); err != nil {
		return saved, fmt.Errorf("%s is damaged (%w): delete it, and log in again", path, err)
	}
	if saved.Format != loginsFormat {
		return saved, fmt.Errorf("%s was written by a newer botarena: upgrade this one", path)
	}
	return saved, nil
}

// saveToken keeps a token and makes its server the usual one, or forgets it if it is empty. It returns the file's path.
func saveToken(server, token string) (string, error) {
	saved, err := loadLogins()
	if err != nil {
		return "", err
	}
	if saved.Tokens == nil {
		saved.Tokens = map[string]string{}
	}
	delete(saved.Tokens, server)
	if token != "" {
		saved.Server, saved.Tokens[server] = server, token
	}
	path, err := loginsPath()
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return "", err
	}
	// A new file has mode 600 from the start, whatever the old one had.
	file, err := os.CreateTemp(filepath.Dir(path), ".logins-*")
	if err != nil {
		return "", err
	}
	defer os.Remove(file.Name())
	encoder := json.NewEncoder(file)
	encoder.SetIndent("", "  ")
	if err := errors.Join(encoder.Encode(saved), file.Sync(), file.Close()); err != nil {
		return "", err
	}
	return path, os.Rename(file.Name(), path)
}
