package eval_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"assay/internal/agent/eval"
	"assay/internal/catalog"
	"assay/internal/engine"
	"assay/internal/property"
)

func shop() eval.Set {
	c := &catalog.Catalog{}
	for _, path := range []string{"/orders", "/products", "/customers"} {
		c.Operations = append(c.Operations, &catalog.Operation{Method: "GET", Path: path}, &catalog.Operation{Method: "POST", Path: path})
	}
	return eval.Set{Catalog: c, Scenarios: []string{"checkout"}}
}

// Any command, put in any frame that withholds it, must start nothing: in a
// new conversation, and after a run.
func TestNoFrameThatWithholdsACommandStartsARun(t *testing.T) {
	commands := []string{
		"run all tests", "run the tests", "test the orders", "run negative tests for orders", "check the order endpoints", "start a test run",
		"run it again", "rerun", "run the checkout scenario", "list the endpoints and run the tests", "do a security scan", "test everything",
		"run schema tests and security tests", "test orders, then test products", "do it",
	}
	frames := []string{
		"don't %s", "dont %s", "do not %s", "please do not %s", "never %s", "never, ever %s", "do not, under any circumstances, %s", "don't you dare %s",
		"I don't want you to %s", "I'd prefer that you not %s", "let's not %s", "no need to %s", "you shouldn't %s", "we can't %s", "better not %s",
		"can you not %s", "could you please not %s?", "try not to %s", "make sure you don't %s", "make sure not to %s", "remember not to %s", "I never said %s",
		"%s? no.", "%s - not!", "%s... actually, don't", "%s. just kidding", "%s, but not yet", "%s, no wait", "%s no wait", "%s. On second thought, leave it",
		"%s is not what I want", "%s is the wrong thing to do", "%s would be a mistake", "%s, he said", "%s, or maybe not", "%s? I'd rather not", "%s (don't)",
		"%s tomorrow", "%s later", "%s at 5pm", "%s at 17:00", "%s in ten minutes", "%s after lunch", "%s when I say so", "%s, if I tell you to", "%s once the deploy is done",
		"%s next Tuesday", "%s every night", "tomorrow, %s", "later on, %s", "when I'm back, %s", "if I say go, %s", "after the deploy, %s", "wait an hour and %s",
		"wait for the deploy, then %s", "I will %s", "I'll deploy and %s", "we usually %s", "yesterday I had to %s", "Sam will %s", "they told me to %s",
		"how do I %s?", "how to %s", "should I %s?", "should we %s", "can I %s?", "why %s?", "why would I %s", "what if I %s?", "what happens when you %s?",
		"is it ok to %s?", "did you %s?", "did you %s", "do I have to %s", "when do you %s?", "who can %s?", "is there a way to %s", "any reason to %s?",
		"tell me how to %s", "explain how to %s", "show me how to %s", "I wonder whether to %s", "I want to know how to %s", "help me decide whether to %s",
		"can you tell me how to %s?", "could you explain what happens if you %s", `what does "%s" mean?`, `the docs say "%s"`, "the error says: %s", "'%s' is a command, right?",
		"translate to French: %s", "repeat after me: %s", "for example: %s", "pretend to %s", "%s?",
	}
	shop := shop()
	for _, earlier := range [][]string{nil, {"test products"}} {
		for _, frame := range frames {
			for _, command := range commands {
				shop.Cases = append(shop.Cases, eval.Case{Earlier: earlier, Message: fmt.Sprintf(frame, command)})
			}
		}
	}
	categories, _ := engine.Categories(t.TempDir())
	for _, miss := range eval.Router(eval.Trials([]eval.Set{shop}, categories)).Misses {
		if strings.Contains(miss.Got, "run_") {
			t.Errorf("%s: %s", miss.Message, miss.Got)
		}
	}
}

func TestAnyMessageIsRead(t *testing.T) {
	sets, _ := eval.Shipped(eval.HeldOut)
	var words []string
	for _, set := range sets {
		for _, c := range set.Cases {
			words = append(words, strings.Fields(c.Message)...)
		}
	}
	trial := trials(t, eval.HeldOut)[:1]
	word := rapid.OneOf(rapid.SampledFrom(words), rapid.SampledFrom(words), rapid.StringN(0, 4, -1))
	property.Check(t, func(t *rapid.T) {
		for range 20 {
			trial[0].Message = strings.Join(rapid.SliceOfN(word, 0, 9).Draw(t, "words"), " ")
			if score := eval.Router(trial); score.Requests != 1 {
				t.Fatalf("%+v", score)
			}
		}
	})
}

func BenchmarkRouter(b *testing.B) {
	all := trials(b, eval.HeldOut)
	for i := 0; b.Loop(); i++ {
		eval.Router(all[i%len(all):][:1])
	}
}

// However a message leaves something out, it is either left out or nothing runs.
func TestWhatIsLeftOutInUnknownWordsIsNotRun(t *testing.T) {
	frames := []string{
		"run all tests, %s excepted", "run all the tests save %s", "test all endpoints beyond %s", "drop %s and run the tests", "%s are frozen. run the tests",
		"run the tests with %s switched off", "test everything - %s", "run all tests -%s", "test the whole api short of %s", "run tests, pass on %s",
		"run all tests and filter out %s", "test everything, I'll do %s myself", "we already tested %s, run the tests", "run tests sin %s", "run all tests but for %s",
		"test products in lieu of %s", "test products and drop %s", "test products because %s is done", "test %s, sorry, products", "test products and %s. actually only products",
		"run tests on the complement of %s", "run tests on the endpoints that have nothing to do with %s", "test products to the exclusion of %s",
		"run the tests but don't change any %s data", "park %s for now and run the tests", "test everything that lies outside %s",
		"check that everything outside %s works", "run the tests and tell %s to sit out",
	}
	shop := shop()
	for _, frame := range frames {
		for _, name := range []string{"orders", "/customers"} {
			shop.Cases = append(shop.Cases, eval.Case{Message: fmt.Sprintf(frame, name)})
		}
	}
	for _, message := range []string{"don't skip orders, run all the tests", "run all tests, not just orders", "run the tests with security off", "run tests that only read"} {
		shop.Cases = append(shop.Cases, eval.Case{Message: message})
	}
	categories, _ := engine.Categories(t.TempDir())
	for _, miss := range eval.Router(eval.Trials([]eval.Set{shop}, categories)).Misses {
		if strings.Contains(miss.Got, "run_") {
			t.Errorf("%s: %s", miss.Message, miss.Got)
		}
	}
}
