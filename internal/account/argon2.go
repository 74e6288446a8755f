package account

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"errors"
	"fmt"
	"strings"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"

	"github.com/botarena/botarena/internal/limit"
)

// OWASP's recommended cost. Each hash records its own, so these may be raised.
const (
	argonMemoryKiB = 19 * 1024
	argonPasses    = 2
	argonKeyBytes  = 32
	argonSaltBytes = 16
	// hashesAtOnce bounds the memory and CPU that a crowd logging in can take from matches. Addresses take turns.
	hashesAtOnce = 2
	argonHeader  = "$argon2id$v=19$m=%d,t=%d,p=1$%s"
)

// hasher makes and checks argon2id hashes in the PHC string format.
type hasher struct{ turns *limit.Gate }

func newHasher() hasher { return hasher{limit.NewGate(hashesAtOnce, hashesAtOnce)} }

func (h hasher) derive(ctx context.Context, password string, salt []byte, memoryKiB, passes uint32) (string, error) {
	leave, err := h.turns.Enter(ctx, limit.Address(ctx))
	if err != nil {
		return "", fmt.Errorf("hash a password: %w", err)
	}
	defer leave()
	// Normalised, so that a password is the same whichever keyboard or input method typed it.
	key := argon2.IDKey(norm.NFKC.Bytes([]byte(password)), salt, passes, memoryKiB, 1, argonKeyBytes)
	encode := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf(argonHeader, memoryKiB, passes, encode(salt)+"$"+encode(key)), nil
}

func (h hasher) hash(ctx context.Context, password string) (string, error) {
	salt := make([]byte, argonSaltBytes)
	rand.Read(salt)
	return h.derive(ctx, password, salt, argonMemoryKiB, argonPasses)
}

// matches checks a password. An empty hash matches nothing, but takes as long as any other.
func (h hasher) matches(ctx context.Context, hash, password string) (bool, error) {
	if hash == "" {
		_, err := h.hash(ctx, password)
		return false, err
	}
	var memoryKiB, passes uint32
	var saltAndKey string
	_, scanErr := fmt.Sscanf(hash, argonHeader, &memoryKiB, &passes, &saltAndKey)
	encodedSalt, _, _ := strings.Cut(saltAndKey, "$")
	salt, saltErr := base64.RawStdEncoding.DecodeString(encodedSalt)
	if err := errors.Join(scanErr, saltErr); err != nil {
		return false, fmt.Errorf("stored password hash: %w", err)
	}
	derived, err := h.derive(ctx, password, salt, memoryKiB, passes)
	return subtle.ConstantTimeCompare([]byte(derived), []byte(hash)) == 1, err
}
