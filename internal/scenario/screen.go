package scenario

import (
	"cmp"
	"context"
	"time"

	"assay/internal/pause"
	"assay/internal/scenario/ref"
	"assay/internal/scenario/tree"
	"assay/internal/secret"
	"assay/kit/client"
)

// A gesture is one thing to do on a screen of type S: a browser or a device.
type gesture[S any] struct {
	name, doc string
	// by is how a single value finds its element. It is empty if the gesture
	// takes no element, and its value is then its argument.
	by string
	// with is set if it needs the key of that name as its argument.
	with bool
	do   func(ctx context.Context, screen S, element client.Locator, argument any) error
}

// onElement adapts a method that takes only an element.
func onElement[S any](method func(S, context.Context, client.Locator) error) func(context.Context, S, client.Locator, any) error {
	return func(ctx context.Context, screen S, element client.Locator, _ any) error {
		return method(screen, ctx, element)
	}
}

// withText adapts a method that takes an element and a text.
func withText[S any](method func(S, context.Context, client.Locator, string) error) func(context.Context, S, client.Locator, any) error {
	return func(ctx context.Context, screen S, element client.Locator, argument any) error {
		return method(screen, ctx, element, ref.Text(argument))
	}
}

func gestureShape[S any](gestures []gesture[S], more ...tree.Key) tree.Shape {
	keys := []tree.Key{
		{Name: "with", Doc: "The text, key or options for the action.", Shape: tree.ListOf(tree.Text())},
		{Name: "timeout", Doc: "How long to wait for the element and the expectations. The default is 10s.", Shape: tree.Duration()},
	}
	for _, g := range gestures {
		key := tree.Key{Name: g.name, Doc: g.doc, Shape: tree.Text()}
		if g.by != "" {
			key.Doc, key.Shape = g.doc+" A single value is its "+g.by+".", tree.Defined("locator")
		}
		keys = append(keys, key)
	}
	return tree.Object(append(keys, more...)...)
}

// screenAction is one gesture, and then a look at the screen.
type screenAction[S client.Screen] struct {
	gesture[S]
	step     *step
	element  *locator
	argument *ref.Template
	wait     time.Duration
}

func compileGesture[S client.Screen](c *compiler, s *step, n *tree.Node, gestures []gesture[S]) screenAction[S] {
	a := screenAction[S]{step: s, wait: n.Get("timeout").Duration(client.DefaultWait)}
	var names []string
	for _, g := range gestures {
		if names = append(names, g.name); n.Get(g.name) != nil {
			a.gesture = g
		}
	}
	chosen, with := c.oneOf(n, s.verb.shape, true, names...), n.Get("with")
	switch {
	case chosen == nil:
		return a
	case a.with && with == nil:
		c.problems.Add(chosen.Head(), `%s needs "with" beside it`, a.name)
	case !a.with && with != nil:
		c.problems.Add(with.Head(), `%s takes no "with"`, a.name)
	}
	if a.by == "" {
		a.argument = c.template(chosen)
	} else {
		a.element, a.argument = c.locator(chosen, a.by), c.template(with)
	}
	if a.typesSecret() {
		c.noteSecret(with.Str())
	}
	return a
}

// perform does the gesture, and looks at the screen until the expectations hold or the wait is over.
func (a screenAction[S]) perform(ctx context.Context, x *execution, screen S, argument any,
	look func(ctx context.Context, subject string, element client.Locator) (any, error),
) (outcome, error) {
	element, err := a.element.resolve(x.scope)
	if err != nil {
		return outcome{}, err
	}
	if a.typesSecret() {
		x.session.Redactor().Learn(ref.Text(argument))
	}
	out := outcome{screen: screen, wrote: true}
	if err := a.do(ctx, screen, element, argument); err != nil {
		return out, err
	}
	deadline := time.Now().Add(a.wait)
	observe := func(ctx context.Context) (ref.Object, error) {
		fields := ref.Fields{}
		for _, subject := range a.step.wanted {
			if fields[subject] == nil {
				var err error
				if fields[subject], err = look(ctx, subject, element); err != nil {
					return nil, err
				}
			}
		}
		return fields, nil
	}
	out.again = func(ctx context.Context) (ref.Object, error) {
		if time.Now().After(deadline) {
			return nil, errSettled
		}
		if !pause.For(ctx, 25*time.Millisecond) {
			return nil, inconclusive(ctx.Err())
		}
		return observe(ctx)
	}
	out.fields, err = observe(ctx)
	return out, err
}

func (a screenAction[S]) describe() description {
	var argument string
	if a.argument != nil {
		argument = a.argument.Node.String()
	}
	if a.element == nil {
		return description{title: a.name + " " + cmp.Or(argument, "nothing")}
	}
	d := description{title: a.name + " " + a.element.String()}
	if argument != "" {
		d.detail = "with " + argument
	}
	return d
}

// typesSecret reports whether the gesture types into a field such as "Password".
func (a screenAction[S]) typesSecret() bool {
	return (a.name == "fill" || a.name == "type") && a.element != nil && secret.Named(a.element.value.Node.Str())
}

func loose(text string, err error) (any, error) { return ref.Loose(text), err }
