package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"assay/internal/config"
	"assay/internal/load"
	"assay/internal/workspace"
)

const loadHelp = `Send one request many times, and measure how the API answers. For several steps, checks
on the body or WebSockets, write a load step in a scenario.

With a rate, requests leave on schedule however slow the answers are, and latency counts
from the moment that each was due. A threshold is a metric, a comparison and a limit:
p50 p75 p90 p95 p99 p999 min mean max, requests, rate, errors, error_rate, missed.
Unless a threshold says otherwise, no request may fail and none may be missed.

Exit status: 0 the thresholds hold, 1 one does not, 2 bad usage or input,
3 nothing could be concluded.`

const (
	defaultLoadRate = 50
	maxLoadBody     = 16 << 20
)

// loadFlags are the flags of assay load that are not settings.
type loadFlags struct {
	workspace.Load
	rate, body     string
	duration, ramp time.Duration
	connections    int
}

func (a *app) loadCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "load URL", Short: "Put an API under load", Long: loadHelp,
		Example: `  assay load http://localhost:8080/payments --rate 200 --duration 30s --threshold 'p95<250ms'
  assay load http://localhost:8080/health --rate 0 --connections 32 --report html=load.html
  assay load http://localhost:8080/payments --body @payment.json --status 201 --token "$TOKEN"`,
		Args: takes(1, 1),
	}
	var l loadFlags
	set := cmd.Flags()
	set.StringVar(&l.rate, "rate", "", fmt.Sprintf("requests a second, or a `rate` such as 300/m; 0 is as fast as possible (default %d)", defaultLoadRate))
	set.DurationVar(&l.duration, "duration", 10*time.Second, "keep the load up for this `time`")
	set.DurationVar(&l.ramp, "ramp", 0, "before that, climb from 0 to the rate in this `time`")
	set.IntVar(&l.connections, "connections", 0,
		fmt.Sprintf("open at most this `number` (default %d with a rate, else %d)", load.DefaultPool, load.DefaultConnections))
	set.StringArrayVar(&l.Thresholds, "threshold", nil, "a `limit` such as 'p95<500ms' or 'error_rate<1%' (repeatable)")
	set.StringVarP(&l.Method, "method", "X", "", "the request's `method` (default GET, or POST with a body)")
	set.StringVar(&l.body, "body", "", "the request's body: `text`, @FILE, or @- for standard input")
	set.IntSliceVar(&l.Statuses, "status", nil, "the `statuses` to expect (default any below 400)")
	set.IntVar(&l.Workers, "workers", 0, "split the load across this `number` of assay worker processes")
	flags := targetFlags(cmd).reportFlags()
	bind(flags, set.DurationVar, "timeout", "wait this `time` for one answer (default 10s)", func(s *config.Run, v time.Duration) { s.Timeout = v })
	set.Lookup("url").Usage = "base `URL`, if the argument is a path"
	cobra.CheckErr(set.MarkHidden("other-user"))
	verbose := verboseFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		settings, access, err := a.access(flags)
		if err != nil {
			return err
		}
		l.Project, l.Address, l.Access = a.project, args[0], access
		if set.Changed("connections") && l.connections < 1 {
			return errors.New("--connections must be at least 1")
		}
		if err := cmp.Or(l.readProfile(settings.Rate), l.readRequest(settings.Headers, a.In)); err != nil {
			return err
		}
		outputs, err := a.checkedOutputs(flags, settings, l.bodyFile())
		if err != nil {
			return err
		}
		if outputs.NeedsTraffic() {
			return errors.New("a load test keeps no requests, so there is no har report: ask for json, junit or html")
		}
		job, err := a.ws.PrepareLoad(cmd.Context(), l.Load)
		if err != nil {
			return err
		}
		run, err := a.perform(cmd.Context(), job, outputs, *verbose)
		if err != nil {
			return err
		}
		return exitStatus(run.Outcome.ExitCode())
	}
	return cmd
}

// readProfile keeps by default below the limit that the settings put on all runs.
func (l *loadFlags) readProfile(limit float64) (err error) {
	rate := min(cmp.Or(limit, defaultLoadRate), defaultLoadRate)
	if l.rate != "" {
		if rate, err = load.ParseRate(l.rate); err != nil {
			return fmt.Errorf("--rate: %w", err)
		}
	}
	switch {
	case l.duration <= 0 || l.ramp < 0:
		return errors.New("--duration and --ramp must be more than 0s")
	case l.ramp == 0:
		l.Profile = load.Constant(rate, l.duration)
	case rate == 0:
		return errors.New("--ramp needs a rate to climb to: give --rate")
	default:
		l.Profile.Ramp(rate, l.ramp)
		l.Profile.Ramp(rate, l.duration)
	}
	l.Profile.Connections = l.connections
	return nil
}

func (l *loadFlags) bodyFile() string {
	if name, ok := strings.CutPrefix(l.body, "@"); ok {
		return name
	}
	return ""
}

func (l *loadFlags) readRequest(headers config.Headers, stdin io.Reader) (err error) {
	for _, status := range l.Statuses {
		if status < 100 || status > 599 {
			return fmt.Errorf("--status: %d is not an HTTP status", status)
		}
	}
	if l.body == "" {
		return nil
	}
	if l.Body = []byte(l.body); l.bodyFile() != "" {
		if l.Body, err = readBody(l.bodyFile(), stdin); err != nil {
			return fmt.Errorf("--body: %w", err)
		}
	}
	l.Method = cmp.Or(l.Method, http.MethodPost)
	if headers["Content-Type"] != "" {
		return nil
	}
	// What an editor on Windows saves as JSON may start with a byte order mark.
	if text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), l.Body); err == nil && json.Valid(text) {
		l.Body, l.Header = text, http.Header{"Content-Type": {"application/json"}}
		return nil
	}
	return errors.New("--body is not JSON: correct it, or say what it is with -H 'Content-Type: ...'")
}

func readBody(name string, from io.Reader) ([]byte, error) {
	if name != "-" {
		file, err := os.Open(name)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		from = file
	}
	body, err := io.ReadAll(io.LimitReader(from, maxLoadBody+1))
	if len(body) > maxLoadBody {
		return nil, fmt.Errorf("%s is larger than the limit of %d MB", name, maxLoadBody>>20)
	}
	return body, err
}
