package client

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"mvdan.cc/sh/v3/shell"
	"pgregory.net/rapid"

	"assay/internal/property"
	"assay/plugin"
)

func TestQuoteSurvivesAShell(t *testing.T) {
	word := rapid.StringOf(rapid.RuneFrom([]rune("a é'\"\\$`*?~#;|&(){}<>!=\n\t")))
	property.Check(t, func(t *rapid.T) {
		words := rapid.SliceOfN(word, 1, 5).Draw(t, "words")
		got, err := shell.Fields(Quote(words...), nil)
		if err != nil || !slices.Equal(got, words) {
			t.Fatalf("%s reads as %q, with error %v", Quote(words...), got, err)
		}
	})
}

func TestAwaitRepeatsOnlyWhatDidNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		broken := errors.New("the click was sent, and then the browser died")
		outcomes := []error{pending("hidden"), plugin.ErrNotReady, broken, nil}
		err := await(t.Context(), 0, func(context.Context) (err error) {
			err, outcomes = outcomes[0], outcomes[1:]
			return err
		})
		if !errors.Is(err, broken) {
			t.Errorf("got %v", err)
		}
	})
}

func TestAwaitGivesUp(t *testing.T) {
	for want, attempt := range map[string]func(context.Context) error{
		"timed out after 2s: hidden":          func(context.Context) error { return pending("hidden") },
		"timed out after 32s: no answer came": func(ctx context.Context) error { <-ctx.Done(); return ctx.Err() },
	} {
		synctest.Test(t, func(t *testing.T) {
			start := time.Now()
			err := await(t.Context(), 2*time.Second, attempt)
			if !errors.Is(err, ErrTimeout) || err.Error() != want || !strings.Contains(want, " "+time.Since(start).String()) {
				t.Errorf("got %v after %s, want %s", err, time.Since(start), want)
			}
		})
	}
}

// recording is a socket that plays messages a second apart, and then ends with err or falls silent.
type recording struct {
	plugin.Socket
	messages []string
	err      error
}

func (r *recording) Receive(ctx context.Context) (plugin.Message, error) {
	var next <-chan time.Time
	if len(r.messages) > 0 {
		next = time.After(time.Second)
	} else if r.err != nil {
		return plugin.Message{}, r.err
	}
	select {
	case <-next:
		m := plugin.Message{Data: []byte(r.messages[0])}
		r.messages = r.messages[1:]
		return m, nil
	case <-ctx.Done():
		return plugin.Message{}, ctx.Err()
	}
}

func TestCollect(t *testing.T) {
	abc, reset := []string{"a", "b", "c"}, errors.New("reset")
	idle := Until{Idle: 2 * time.Second}
	for _, c := range []struct {
		until  Until
		server recording
		want   string
	}{
		{Until{Count: 2}, recording{messages: abc}, "ab <nil>"},
		{Until{Last: func(m string) bool { return m == "b" }}, recording{messages: abc}, "ab <nil>"},
		{idle, recording{messages: abc}, "abc <nil>"},
		{idle, recording{messages: abc, err: io.EOF}, "abc <nil>"},
		{Until{}, recording{messages: abc, err: io.EOF}, "abc <nil>"},
		{Until{Idle: time.Millisecond}, recording{messages: abc}, "a <nil>"}, // the first may take longer
		{idle, recording{}, " timed out after 10s of silence, with 0 messages"},
		{idle, recording{err: io.EOF}, " the server closed the WebSocket after 0 messages"},
		{idle, recording{messages: abc, err: reset}, "abc the WebSocket broke after 3 messages: reset"},
		{Until{Count: 4}, recording{messages: abc}, "abc timed out after 10s of silence, with 3 messages"},
		{Until{Count: 4}, recording{messages: abc, err: io.EOF}, "abc the server closed the WebSocket after 3 messages"},
		{Until{Idle: time.Minute, Within: 1500 * time.Millisecond}, recording{messages: abc}, "a timed out after 1.5s: the stream has not ended, with 1 message"},
	} {
		synctest.Test(t, func(t *testing.T) {
			stream, err := (&WebSocket{socket: &c.server}).Collect(t.Context(), c.until)
			if got := fmt.Sprint(stream.Text(), " ", err); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestJoinTakesOneFieldOfEachMessage(t *testing.T) {
	stream := Stream{`{"out": [{"the-token": "a"}]}`, `{"out": []}`, `{"out": [{"the-token": "b"}]}`, "[DONE]"}
	if got, err := stream.Join("out[0].the-token"); got != "ab" || err != nil {
		t.Errorf("got %q and error %v", got, err)
	}
	if _, err := stream.Join("out[0].*"); !strings.Contains(fmt.Sprint(err), "no message has text at out[0].*") {
		t.Errorf("a field that no message has: got %v", err)
	}
}

func TestBadLocatorsAreRefusedBeforeThePageIsAsked(t *testing.T) {
	for want, l := range map[string]Locator{
		`did you mean "label"?`: {By: "lable", Value: "x"},
		"empty":                 CSS("p").In(Text(" ")),
		"counted from 1":        CSS("p").At(-1),
	} {
		if err := new(Browser).Click(t.Context(), l); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// visited is a page that notes where it is sent.
type visited struct {
	plugin.Page
	address string
}

func (v *visited) Navigate(_ context.Context, address string) error {
	v.address = address
	return nil
}

func TestAPathIsOpenedBelowTheTargetsOwn(t *testing.T) {
	page := &visited{}
	b := &Browser{page: page, Base: &url.URL{Scheme: "http", Host: "shop.example.test", Path: "/app/"}}
	if err := b.Open(t.Context(), "/pay?step=2"); err != nil || page.address != "http://shop.example.test/app/pay?step=2" {
		t.Errorf("opened %s, with error %v", page.address, err)
	}
}

func TestJoinTakesTheLastOfARepeatedKey(t *testing.T) {
	got, err := Stream{`{"a":[{"b":"x"}],"a":[0,{"b":"y","b":"z"}]}`, `"text"`, "[DONE]"}.Join("a[1].b")
	if got != "z" || err != nil {
		t.Errorf("got %q and error %v", got, err)
	}
}
