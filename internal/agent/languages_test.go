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

func TestAModelTranslatesTheNamesThatTheRouterFinds(t *testing.T) {
	translations := map[string]string{
		"Zahlungen":   `{"language":"German","english":"payments","name":"refunds"}`,
		"reembolsos":  `{"language":"Spanish","english":"reimbursements","name":"refunds"}`,
		"Raumschiffe": `{"language":"German","english":"spaceships","name":"unlisted"}`,
		"Wolken":      `{"language":"German","english":"clouds","name":"made up"}`,
		"invoices":    `{"language":"English","english":"invoices","name":"payments"}`,
	}
	llm := testmodel.Start(t, func(_ context.Context, r testmodel.Request) string {
		if _, word, asked := strings.Cut(r.Last, "Word: "); asked {
			return translations[word]
		}
		return choosing("run_tests", "all")
	}).LLM()
	for message, want := range map[string]string{
		"Teste bitte die Zahlungen":                        "run_tests(endpoint_filter=payments)",
		"prueba todo menos los reembolsos":                 "run_tests(exclude=refunds)",
		"Teste den Endpunkt, der Zahlungen anlegt":         "run_tests(endpoint_filter=POST /payments)",
		"Teste die Zahlungen nur lesend":                   "run_tests(endpoint_filter=payments, read_only=yes)",
		"Teste die Zahlungen, aber nicht die Raumschiffe":  "",
		"teste die Wolken":                                 "",
		"test the invoices":                                "",
		"run negative tests for the invoices endpoint, ok": "",
	} {
		if got := offerOf(t, llm, message); got != want {
			t.Errorf("%s: the offer is %q, want %q", message, got, want)
		}
	}
}

func TestAModelDecidesOnlyWhereTheRouterIsUnsure(t *testing.T) {
	for _, c := range []struct{ message, language, tool, argument, mode, offer string }{
		{"vérifie tout sauf les remboursements", "French", "run_tests", "refunds", "except", "run_tests(exclude=refunds)"},
		{"vérifie les paiements sans rien toucher", "French", "run_tests", "payments", "read_only", "run_tests(endpoint_filter=payments, read_only=yes)"},
		{"vérifie donc les fusées", "French", "run_tests", "unlisted", "normal", ""},
		{"à quoi servent ces vérifications", "French", "none", "", "normal", ""},
		{"yeet thine gauntlet thither, refunds", "English", "run_tests", "payments", "normal", "run_tests(endpoint_filter=refunds)"},
		{"don't run the frobnicator", "English", "run_tests", "all", "normal", ""},
		{"test spaceships", "English", "run_tests", "all", "normal", ""},
		{"test refunds for me mate", "English", "list_apis", "payments", "normal", "run_tests(endpoint_filter=refunds)"},
		{"test refunds for me mate", "English", "none", "", "normal", "run_tests(endpoint_filter=refunds)"},
	} {
		answer := fmt.Sprintf(`{"language":%q,"tool":%q,"argument":%q,"category":"all","mode":%q}`, c.language, c.tool, c.argument, c.mode)
		if got := offerOf(t, testmodel.Saying(t, answer).LLM(), c.message); got != c.offer {
			t.Errorf("%+v: the offer is %q", c, got)
		}
	}
}

func TestAutomaticSettingsTryTheModelThatChatUses(t *testing.T) {
	k := newTalk(t, testmodel.Saying(t, choosing("list_apis", "all")).LLM())
	if name, err := k.agent.Try(t.Context(), workspace.ModelSettings{}); name != "openai/scripted" || err != nil {
		t.Errorf("got %q and %v", name, err)
	}
}

func TestAModelIsTriedWithoutAProject(t *testing.T) {
	llm := testmodel.Saying(t, choosing("list_apis", "all")).LLM()
	name, err := agent.New(workspacetest.New(t, config.Config{}), &config.Config{}, nil).Try(t.Context(), workspace.ModelSettings{Provider: llm.Provider, Model: llm.Model, BaseURL: llm.BaseURL})
	if name != "openai/scripted" || err != nil {
		t.Errorf("got %q and %v", name, err)
	}
}
