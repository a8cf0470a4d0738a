package auth

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"os/exec"
	"runtime"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"assay/internal/secret"
	"assay/internal/session/wire"
)

// commandTime leaves room for a sign-on that opens a browser.
const commandTime = 2 * time.Minute

// runCommand returns the token that a shell command prints: its last line, or
// the token field if it prints JSON.
func runCommand(ctx context.Context, command string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, commandTime)
	defer cancel()
	cmd := exec.CommandContext(ctx, "sh", "-c", command)
	if runtime.GOOS == "windows" {
		cmd = exec.CommandContext(ctx, "powershell", "-NoProfile", "-Command", command)
	}
	var stderr bytes.Buffer
	cmd.Stderr, cmd.WaitDelay = &stderr, time.Second
	output, err := cmd.Output()
	if err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		return "", fmt.Errorf("failed (%w)%s; run it by hand to see that it prints a token", err, quote(stderr.Bytes()))
	}
	text := strings.TrimSpace(string(output))
	token := strings.TrimSpace(text[strings.LastIndexByte(text, '\n')+1:])
	if gjson.Valid(text) && gjson.Parse(text).Type != gjson.Number {
		token = gjson.Parse(text).Str
		for _, field := range gjson.GetMany(text, "token", "accessToken", "access_token") {
			if field.Str != "" {
				token = field.Str
			}
		}
	}
	if bareScheme(token) || wire.CheckHeader(authorization, token) != nil {
		return "", errors.New("printed no token; make it print the token as its last line, or JSON with access_token")
	}
	return token, nil
}

// lifetime reads how long a JWT lasts. It trusts only the difference between
// the token's own times, since the server's clock may not be ours.
func lifetime(token string) time.Duration {
	_, token = secret.SplitScheme("", token)
	segments := strings.Split(token, ".")
	if len(segments) != 3 {
		return 0
	}
	claims, err := base64.RawURLEncoding.DecodeString(segments[1])
	times := gjson.GetManyBytes(claims, "iat", "exp")
	if err != nil || !times[0].Exists() {
		return 0
	}
	return seconds(times[1].Float() - times[0].Float())
}

func seconds(n float64) time.Duration {
	const day = 24 * 60 * 60
	return time.Duration(min(max(n, 0), day) * float64(time.Second))
}

// quote returns the start of what a server or command said, to follow an error.
func quote(said []byte) string {
	text, _ := secret.Scrub(strings.Join(strings.Fields(string(said[:min(len(said), 4096)])), " "))
	if text == "" || text[0] == '<' {
		return ""
	}
	// Cutting between words leaves no half of a secret that the redactor would miss.
	if len(text) > 200 {
		text = text[:strings.LastIndexAny(text[:200], ` ,"`)+1] + "…"
	}
	return ": " + text
}
