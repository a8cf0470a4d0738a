package client

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode"
)

// A Screen can be photographed. [Browser] and [Mobile] are screens.
type Screen interface {
	Screenshot(ctx context.Context) ([]byte, error)
}

// SaveScreenshot writes a PNG to a new file in dir, named after a test, and
// returns its path. It is meant for the moment after a failure, so it works
// even when ctx has ended. An empty dir is the system's temporary folder.
func SaveScreenshot(ctx context.Context, s Screen, dir, name string) (string, error) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), DefaultWait+5*time.Second)
	defer cancel()
	png, err := s.Screenshot(ctx)
	if err != nil {
		return "", fmt.Errorf("take a screenshot: %w", err)
	}
	if dir != "" {
		if err := os.MkdirAll(dir, 0o750); err != nil {
			return "", err
		}
	}
	words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	file, err := os.CreateTemp(dir, fmt.Sprintf("%.50s-*.png", strings.Join(words, "-")))
	if err != nil {
		return "", err
	}
	_, err = file.Write(png)
	return filepath.Clean(file.Name()), errors.Join(err, file.Close())
}
