package agent

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"sync"

	"assay/internal/secret"
	"assay/internal/workspace/tools/filter"
)

// mask hides the secrets in a message before anything else sees it.
func (t *turn) mask(ctx context.Context, message string) error {
	message = strings.TrimSpace(strings.ToValidUTF8(strings.ReplaceAll(message, "\x00", ""), "?"))
	masked, err := t.ws.Mask(ctx, t.projectID, message)
	if err != nil {
		return err
	}
	masked, _ = secret.Scrub(masked)
	masked = pasted().ReplaceAllStringFunc(masked, func(match string) string {
		parts := pasted().FindStringSubmatch(match)
		if label, word := parts[1], parts[2]; t.couldBeSecret(ctx, word, label != "") {
			return label + secret.Mask
		}
		return match
	})
	if t.reply.Message = masked; masked != message {
		t.notice("Your message held what looks like a secret. It was masked, and is neither stored nor used. " +
			"Set credentials in the project's target form, or with `assay projects target`.")
	}
	return nil
}

// pasted matches a word, with the label before it if there is one.
var pasted = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)((?:token|key|password|secret|bearer)(?: is|:|=)? +["']?)?([\w+/=~-]+(?:\.[\w+/=~-]+)*)`)
})

// couldBeSecret goes further than [secret.Scrub], which must leave ids alone.
// In chat the only ids of any use are those of the project's own things.
func (t *turn) couldBeSecret(ctx context.Context, word string, labelled bool) bool {
	const long = 16
	mixed := strings.ContainsAny(word, "0123456789") && strings.ContainsFunc(word, func(r rune) bool { return r >= 'A' })
	suspect := len(word) >= long && mixed || labelled && len(word) >= 6 && strings.ContainsAny(word, "0123456789-_")
	if !suspect || word[0] == '/' || slices.Contains(t.names.Scenarios, word) {
		return false
	}
	if _, strength := t.names.Index.Lookup(word); strength != filter.None {
		return false
	}
	if ops, _ := t.names.Index.Match(word); strings.Contains(word, "/") && len(ops) > 0 {
		return false
	}
	_, err := t.ws.RunInfo(ctx, word)
	return err != nil
}
