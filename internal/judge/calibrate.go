package judge

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"time"

	"assay/internal/config"
	"assay/internal/yamlfile"
	"assay/plugin"
	"assay/result"
)

//go:embed replies
var shipped embed.FS

// Calibration is a part of the shipped good and bad replies: "held-out" or "tuning".
func Calibration(part string) (*yamlfile.File, error) {
	data, err := shipped.ReadFile("replies/" + part + ".yaml")
	if err != nil {
		return nil, fmt.Errorf("the replies have no part %q: choose held-out or tuning", part)
	}
	return yamlfile.Parse(part+".yaml", data)
}

// A Sample is a case whose right verdict is known.
type Sample struct {
	Case
	Good bool
}

// Samples reads a list of questions, each with good and bad replies.
func Samples(f *yamlfile.File, own map[string]config.Rubric) ([]Sample, error) {
	var samples []Sample
	for _, n := range yamlfile.Items(f.Root) {
		var entry struct {
			Rubric  string   `yaml:"rubric"`
			Prompt  string   `yaml:"prompt"`
			Context string   `yaml:"context"`
			Good    []string `yaml:"good"`
			Bad     []string `yaml:"bad"`
		}
		if err := f.Decode(n, &entry); err != nil {
			return nil, err
		}
		rubric, err := Find(entry.Rubric, own)
		if err != nil {
			return nil, f.Errorf(n, "%v", err)
		}
		for i, reply := range append(entry.Good, entry.Bad...) {
			samples = append(samples, Sample{Case{Rubric: rubric, Prompt: entry.Prompt, Context: entry.Context, Response: reply}, i < len(entry.Good)})
		}
	}
	if len(samples) == 0 {
		return nil, fmt.Errorf("%s has no replies: list entries with a prompt, and good or bad replies", f.Name)
	}
	return samples, nil
}

// Rates say how far a model can be trusted as a judge.
type Rates struct {
	Model        string        `json:"model"`
	Good         int           `json:"good"`
	Bad          int           `json:"bad"`
	FalsePasses  int           `json:"false_passes"`
	FalseFails   int           `json:"false_fails"`
	Inconclusive int           `json:"inconclusive"`
	MeanTime     time.Duration `json:"mean_ns"`
	Misses       []string      `json:"misses"`
}

// Calibrate judges the samples. done is called after each.
func Calibrate(ctx context.Context, m plugin.Model, samples []Sample, done func(int)) (Rates, error) {
	r, started := Rates{Model: m.Name()}, time.Now()
	watched := &watched{Model: m}
	for i, s := range samples {
		j, err := With(ctx, watched, s.Masked(nil))
		if err = cmp.Or(err, watched.err); err != nil {
			return r, fmt.Errorf("%s: %w", m.Name(), err)
		}
		r.add(s, j)
		r.MeanTime = time.Since(started) / time.Duration(i+1)
		done(i + 1)
	}
	return r, nil
}

// watched notes a model's failure to answer. A model that is down passes no bad reply, and must not be rated for it.
type watched struct {
	plugin.Model
	err error
}

func (w *watched) Complete(ctx context.Context, p plugin.Prompt) (text string, _ error) {
	text, w.err = w.Model.Complete(ctx, p)
	return text, w.err
}

func (r *Rates) add(s Sample, j *result.Judgement) {
	if s.Good {
		r.Good++
	} else {
		r.Bad++
	}
	switch {
	case j.Verdict == result.Inconclusive:
		r.Inconclusive++
	case j.Verdict == result.Passed && !s.Good:
		r.FalsePasses++
	case j.Verdict == result.Failed && s.Good:
		r.FalseFails++
	default:
		return
	}
	r.Misses = append(r.Misses, fmt.Sprintf("%s: %q: %s, mean %.1f. %s", r.Model, s.Response, j.Verdict, j.Mean, j.Reason))
}
