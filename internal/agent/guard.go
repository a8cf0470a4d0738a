package agent

import (
	"cmp"

	"assay/internal/agent/router"
)

// settled reports whether a step leaves a model nothing to choose, as the user's own yes does.
func settled(step router.Step) bool {
	return step.Kind == router.Declined && step.Sure || step.Kind == router.Answer || step.Agreed
}

// Guard holds a model's choice against the router's reading of the same words,
// and reports whether the model was followed.
//
// A sure reading stands, since it is right more often than a small model. Otherwise the model
// names the tool, and the router finds its arguments if it knows the language. A choice that
// does more than read becomes an offer, so no model can start a run by itself.
func Guard(step router.Step, choice Choice, p router.Project, memory router.Memory) (router.Step, bool) {
	if settled(step) || step.Sure {
		return step, !settled(step) && choice.Tool == step.Tool
	}
	read := readAs(choice.Tool, step.Text, p, memory)
	if choice.Tool == "" || choice.Language == english || read.Tool != "" && (choice.Language == "German" || choice.Language == "Spanish") {
		return read, true
	}
	if read = (router.Step{Kind: router.Do, Call: choice.Call, Text: step.Text}); read.Acts() {
		read.Kind = router.Offer
	}
	return read, true
}

// readAs has the router find the arguments of a request whose tool is known, or known to be none.
func readAs(tool, request string, p router.Project, memory router.Memory) router.Step {
	return router.Read(request, p, memory).Guess(func(q router.Question) (string, bool) {
		if given, ok := map[string]string{router.Split: router.No, router.Tool: cmp.Or(tool, router.None)}[q.Kind]; ok {
			return given, false
		}
		return router.Trained(q)
	})[0]
}
