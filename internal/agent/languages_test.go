package agent_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"assay/internal/agent"
	"assay/internal/config"
	"assay/internal/testmodel"
	"assay/internal/workspace"
	"assay/internal/workspace/workspacetest"
)

// offerOf is the call that a message gets offered in a new conversation, if any.
func offerOf(t *testing.T, llm config.LLM, message string) string {
	t.Helper()
	if offer := newTalk(t, llm).say(message, "").Offer; offer != nil {
		return offer.Spell()
	}
	return ""
}

// translating serves a model that gives one translation, and always chooses to run tests.
func translating(t *testing.T, language, english string) *testmodel.Server {
	return testmodel.Start(t, func(_ context.Context, r testmodel.Request) string {
		if r.Asks("english") {
			return fmt.Sprintf(`{"language":%q,"english":%q}`, language, english)
		}
		return choosing("run_tests")
	})
}

func TestATranslationLeadsToNoMoreThanAnOffer(t *testing.T) {
	for _, c := range []struct{ message, language, english, offer string }{
		{"Teste bitte die Zahlungen", "German", "test the payments", "run_tests(endpoint_filter=payments)"},
		{"vérifie tout sauf les remboursements", "French", "run all tests except refunds", "run_tests(exclude=refunds)"},
		{"prueba las naves", "Spanish", "test the spaceships", ""},
		{"test spaceships", "English", "test payments", ""},
	} {
		if got := offerOf(t, translating(t, c.language, c.english).LLM(), c.message); got != c.offer {
			t.Errorf("%+v: the offer is %q", c, got)
		}
	}
}

func TestATranslationTakesNoOffer(t *testing.T) {
	k := newTalk(t, translating(t, "German", "yes").LLM())
	k.say("can you test refunds?", "", "Shall I run")
	k.say("wie spät ist es eigentlich", "", "translated")
}

func TestOnlyWhatIsNotEnglishIsTranslated(t *testing.T) {
	model := translating(t, "German", "list the refunds endpoints")
	k := newTalk(t, model.LLM())
	k.say("zeig mir die Endpunkte für Erstattungen", "list_apis", `translated that as "list the refunds endpoints"`, "/refunds")
	if asked := model.Requests()[0].Last; !strings.Contains(asked, "Names: payments, refunds") {
		t.Errorf("the model got %s", asked)
	}
	if reply := k.say("which endpoints are there for payments?", "list_apis"); len(reply.Notices) > 0 {
		t.Errorf("notices: %v", reply.Notices)
	}
}

func TestAModelChoosesOnlyWhereTheRouterIsUnsure(t *testing.T) {
	for _, c := range []struct{ message, tool, offer string }{
		{"yeet thine gauntlet thither, refunds", "run_tests", "run_tests(endpoint_filter=refunds)"},
		{"don't run the frobnicator", "run_tests", ""},
		{"run tests for the search endpoint", "run_tests", ""},
		{"test refunds for me mate", "list_apis", "run_tests(endpoint_filter=refunds)"},
		{"test refunds for me mate", "none", "run_tests(endpoint_filter=refunds)"},
	} {
		if got := offerOf(t, testmodel.Saying(t, choosing(c.tool)).LLM(), c.message); got != c.offer {
			t.Errorf("%+v: the offer is %q", c, got)
		}
	}
}

func TestAutomaticSettingsTryTheModelThatChatUses(t *testing.T) {
	k := newTalk(t, testmodel.Saying(t, choosing("list_apis")).LLM())
	if name, err := k.agent.Try(t.Context(), workspace.ModelSettings{}); name != "openai/scripted" || err != nil {
		t.Errorf("got %q and %v", name, err)
	}
}

func TestAModelIsTriedWithoutAProject(t *testing.T) {
	llm := testmodel.Saying(t, choosing("list_apis")).LLM()
	name, err := agent.New(workspacetest.New(t, config.Config{}), &config.Config{}, nil).Try(t.Context(), workspace.ModelSettings{Provider: llm.Provider, Model: llm.Model, BaseURL: llm.BaseURL})
	if name != "openai/scripted" || err != nil {
		t.Errorf("got %q and %v", name, err)
	}
}
