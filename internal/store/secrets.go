package store

import (
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

const (
	keyFile      = "secret.key"
	minKeyLength = 16
)

// ErrWrongKey means that a secret was saved under another key.
var ErrWrongKey = errors.New("the saved secrets were encrypted with another key: " +
	"give every process the same ASSAY_SECRET_KEY, or enter the secrets again")

func loadCipher(o Options) (cipher.AEAD, error) {
	source, text := "ASSAY_SECRET_KEY", o.SecretKey
	if text == "" {
		source = filepath.Join(o.Home, keyFile)
		var err error
		if text, err = readKeyFile(source); err != nil {
			return nil, fmt.Errorf("no key to encrypt secrets with: %w; set ASSAY_SECRET_KEY", err)
		}
	}
	if text = strings.TrimSpace(text); len(text) < minKeyLength {
		return nil, fmt.Errorf("%s is too short: use %d or more random characters", source, minKeyLength)
	}
	key, err := hkdf.Key(sha256.New, []byte(text), nil, "assay secrets", 32)
	if err != nil {
		return nil, err
	}
	block, err := aes.NewCipher(key)
	if err != nil {
		return nil, err
	}
	return cipher.NewGCMWithRandomNonce(block)
}

// readKeyFile makes the key if there is none.
func readKeyFile(path string) (string, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return "", err
	}
	var key []byte
	err := withLock(context.Background(), flock.New(path+".lock"), func() (err error) {
		if key, err = os.ReadFile(path); errors.Is(err, fs.ErrNotExist) {
			key = []byte(rand.Text() + rand.Text() + "\n")
			return os.WriteFile(path, key, 0o600)
		}
		return err
	})
	return string(key), err
}

// seal encrypts a value for one place, so that it cannot be moved to another.
func (s *Store) seal(plain []byte, place string) ([]byte, error) {
	if len(plain) == 0 {
		return nil, nil
	}
	aead, err := s.cipher()
	if err != nil {
		return nil, err
	}
	return aead.Seal(nil, nil, plain, []byte(place)), nil
}

func (s *Store) unseal(sealed []byte, place string) ([]byte, error) {
	if len(sealed) == 0 {
		return nil, nil
	}
	aead, err := s.cipher()
	if err != nil {
		return nil, err
	}
	plain, err := aead.Open(nil, nil, sealed, []byte(place))
	if err != nil {
		return nil, ErrWrongKey
	}
	return plain, nil
}

// Setting returns a value that [Store.SetSetting] saved.
func (s *Store) Setting(ctx context.Context, name string) ([]byte, error) {
	sealed, err := one(ctx, s.read, whole[[]byte], `SELECT value FROM settings WHERE name = $1`, name)
	if err != nil {
		return nil, err
	}
	return s.unseal(sealed, name)
}

// SetSetting saves a value, encrypted.
func (s *Store) SetSetting(ctx context.Context, name string, value []byte) error {
	sealed, err := s.seal(value, name)
	if err != nil {
		return err
	}
	return exec(ctx, s.write, `INSERT INTO settings (name, value) VALUES ($1, $2)
		ON CONFLICT (name) DO UPDATE SET value = excluded.value`, name, sealed)
}
