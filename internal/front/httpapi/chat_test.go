package httpapi_test

import (
	"strings"
	"testing"

	"assay/internal/agent"
	"assay/internal/builtin"
	"assay/internal/config"
	"assay/internal/workspace/workspacetest"
)

func TestChat(t *testing.T) {
	s, c := newSite(t, ""), &config.Config{LLM: config.LLM{Provider: "none"}}
	plugins, err := builtin.Registry(builtin.Settings(c))
	if err != nil {
		t.Fatal(err)
	}
	s.AddChat(agent.New(s.ws, c, plugins))
	in := `{"project_id":"` + workspacetest.NewAPI(t).Project(t, s.ws) + `",`

	first := s.expect(200, "POST /agent/chat", in+`"message":"list the payment endpoints","conversation_id":null}`)
	next := s.expect(200, "POST /agent/chat", in+`"message":"run schema tests on those","conversation_id":"`+first.field("conversation_id")+`"}`)
	if want := `"tool":"run_tests","arguments":{"category":"schema","endpoint_filter":"payments"}`; !strings.Contains(next.text, want) || !strings.HasPrefix(next.field("reply"), "Run ") {
		t.Errorf("got %s, want %s", next.text, want)
	}
	same := in + `"conversation_id":"` + first.field("conversation_id") + `",`
	call := `{"tool":"run_tests","arguments":{"endpoint_filter":"refunds","read_only":"yes"}`
	if asked := s.expect(200, "POST /agent/chat", same+`"message":"can you test refunds read-only?"}`); !strings.Contains(asked.text, `"offer":`+call) {
		t.Errorf("got %s, want the offer %s", asked.text, call)
	}
	if taken := s.expect(200, "POST /agent/chat", same+`"message":"yes"}`); !strings.Contains(taken.text, `"tool_calls":[`+call) {
		t.Errorf("got %s, want the call %s", taken.text, call)
	}
	if idle := s.expect(200, "POST /agent/chat", in+`"message":"hello"}`); !strings.Contains(idle.text, `"tool_calls":[]`) {
		t.Errorf("got %s", idle.text)
	}
	s.expect(422, "POST /agent/chat", in+`"message":" "}`)
	s.expect(404, "POST /agent/chat", in+`"message":"hello","conversation_id":"other"}`)
	s.expect(404, "POST /agent/chat", `{"project_id":"other","message":"hello"}`)
}
