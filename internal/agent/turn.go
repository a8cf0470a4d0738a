package agent

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"assay/internal/agent/router"
	"assay/internal/workspace"
	"assay/internal/workspace/tools"
	"assay/plugin"
	"assay/result"
)

// turn is the work on one message.
type turn struct {
	*Agent
	projectID string
	names     router.Project
	watch     func(Event)
	permit    func(tools.Tool) error
	state     state
	// browsed is set while the run under discussion is one that the user opened beside the conversation.
	browsed bool
	// cutShort is set once a run of this turn has ended before its work did.
	cutShort bool
	// model is nil if there is none, or once it has failed; modelErr then says why.
	// Both are nil until [turn.openModel].
	model    plugin.Model
	modelErr error
	reply    Reply
}

// answer takes the message's steps in order. It stops at one that fails, is cut short or waits for the user.
func (t *turn) answer(ctx context.Context) {
	steps := t.route(ctx)
	if first := &steps[0]; first.Agreed && first.Spell() == t.state.Offer.Spell() {
		if t.outdated(ctx) {
			first.Kind, first.Say = router.Offer, "I did nothing: the project has changed since I asked."
		}
		for _, c := range t.state.Later {
			kind := router.Do
			if c.Acts() {
				kind = router.Offer
			}
			steps = append(steps, router.Step{Kind: kind, Call: c, Agreed: true})
		}
	}
	t.state.Offer, t.state.Foreseen, t.state.Later = tools.Call{}, "", nil // an offer stands for one turn
	for i, step := range steps {
		step = t.decide(ctx, step)
		if ctx.Err() != nil || t.cutShort {
			t.reply.Say = "Stopped. Nothing more was run or filed."
			return
		}
		if step = t.bind(ctx, step); step.Kind != router.Do {
			t.talk(ctx, step, steps[i+1:])
			return
		}
		if !t.call(ctx, step.Call) || t.state.Offer.Tool == tools.AcceptScenario {
			return
		}
	}
}

// openModel looks for the model when the turn first needs one.
func (t *turn) openModel(ctx context.Context) (plugin.Model, error) {
	if t.model == nil && t.modelErr == nil {
		if t.model, t.modelErr = t.Model(ctx); t.modelErr != nil && !errors.Is(t.modelErr, plugin.ErrNoModel) {
			t.notice("The model is not available: %v.", t.modelErr)
		}
	}
	return t.model, t.modelErr
}

// How long a model may take over a step. When the router is sure, little is lost by not waiting.
const (
	patience      = 90 * time.Second
	shortPatience = 20 * time.Second
)

// route reads the message, or a model's translation of one that is not in English.
func (t *turn) route(ctx context.Context) []router.Step {
	steps := router.Route(t.reply.Message, t.names, t.state.Memory)
	if steps[0].Foreign {
		t.consult(ctx, patience, func(ctx context.Context) error {
			text, translated, err := Translate(ctx, t.model, t.reply.Message, t.names, t.state.Memory)
			if translated != nil {
				steps = translated
				t.notice("The model %s translated that as %q", t.model.Name(), text)
			}
			return err
		})
	}
	return steps
}

// decide lets the model choose the step's tool, within what the message allows.
// It cannot change a sure choice, so only one that the user named is asked about that.
func (t *turn) decide(ctx context.Context, step router.Step) router.Step {
	credit := Router
	if !settled(step) && (!step.Sure || t.named(ctx)) {
		t.consult(ctx, map[bool]time.Duration{false: patience, true: shortPatience}[step.Sure], func(ctx context.Context) error {
			tool, err := Choose(ctx, t.model, step.Text, t.state.Memory)
			if err != nil {
				return err
			}
			var followed bool
			if step, followed = Guard(step, tool, t.names, t.state.Memory); followed {
				credit = t.model.Name()
			} else {
				credit += ", in place of " + t.model.Name()
			}
			return nil
		})
	}
	t.reply.credit(credit)
	return step
}

// consult puts questions to the model, if there is one.
func (t *turn) consult(ctx context.Context, limit time.Duration, ask func(context.Context) error) {
	if _, err := t.openModel(ctx); err != nil {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	if err := ask(ctx); err != nil {
		t.notice("The model %s made no choice: %v.", t.model.Name(), err)
		if !errors.Is(err, plugin.ErrUnusable) {
			t.model, t.modelErr = nil, err // it is not waited for twice
		}
	}
}

// call runs one tool, and reports whether it worked.
func (t *turn) call(ctx context.Context, c tools.Call) bool {
	env := t.Env(t.projectID)
	env.Model = t.openModel
	if t.watch != nil {
		t.watch(Event{Tool: c.Tool})
		env.Watch = func(run workspace.RunInfo) { t.watch(Event{c.Tool, &run}) }
	}
	made := Call{Call: c}
	tool, err := tools.Find(c.Tool)
	refused := false
	if err == nil && t.permit != nil {
		err = t.permit(tool)
		refused = err != nil
	}
	if err == nil {
		made.Result, err = tool.Call(ctx, env, c.Arguments)
	}
	if err != nil {
		made.Failed, made.Text, t.state.Last = true, sentence(err.Error()), tools.Call{}
	} else {
		t.state.remember(c, made.Result)
	}
	if run, ok := made.Data.(*result.Run); ok && tool.Effect == tools.Sends {
		t.browsed, t.cutShort = false, run.CutShort != ""
	}
	t.reply.Calls = append(t.reply.Calls, made)
	if t.reply.Say = t.state.prompt(); refused {
		t.state.Offer, t.reply.Say = c, `After that, say "yes" to make this same call.`
	}
	return err == nil
}

func (t *turn) notice(format string, args ...any) {
	if text := sentence(fmt.Sprintf(format, args...)); !slices.Contains(t.reply.Notices, text) {
		t.reply.Notices = append(t.reply.Notices, text)
	}
}

func (t *turn) save(ctx context.Context, c workspace.Conversation) error {
	state, stateErr := json.Marshal(t.state)
	detail, err := json.Marshal(t.reply)
	if err := errors.Join(err, stateErr); err != nil {
		return err
	}
	c.State = state
	return t.ws.SaveTurn(ctx, c,
		workspace.Message{Role: "user", Text: t.reply.Message},
		workspace.Message{Role: "assistant", Text: t.reply.Text, Detail: detail})
}
