package web

import (
	"context"
	"net/http"

	"assay/internal/workspace"
)

// The tabs of a project.
const (
	resultsTab    = "Results"
	historyTab    = "History"
	trendsTab     = "Trends"
	defectsTab    = "Defects"
	scenariosTab  = "Scenarios"
	definitionTab = "Definition"
	targetTab     = "Target"
	settingsTab   = "Settings"
	chatTab       = "Chat"
)

// frame is an answer with all that surrounds it on a page.
type frame struct {
	answer
	assets   assets
	theme    string
	at       place
	project  workspace.Project
	projects []workspace.Project
	chat     chatPanel
	// admitted is unset on the sign-in page, which shows nothing of the workspace.
	admitted, protected bool
	// posted is set for the outcome of a form that was sent without the script.
	posted bool
}

// frame leaves out what cannot be read, so that even a broken store gets its error page.
func (s *site) frame(ctx context.Context, v *visit, a answer) frame {
	f := frame{
		answer: a, assets: s.assets, theme: v.cookie("assay_theme"), at: v.at(), project: v.project,
		admitted: s.server.Admits(v.Request), protected: s.server.Protected(), posted: v.Method == http.MethodPost,
	}
	if !f.admitted {
		return f
	}
	f.toast = v.takeToast()
	f.projects, _ = s.ws.Projects(ctx)
	if f.beside() {
		f.chat = s.chatPanel(ctx, v)
	}
	return f
}

// beside reports whether the chat stands beside the page.
func (f frame) beside() bool { return f.at != "" && f.tab != chatTab }

func (f frame) fullTitle() string {
	if f.at == "" {
		return f.title + " · Assay"
	}
	return f.title + " · " + f.project.Name + " · Assay"
}

type link struct{ name, to string }

func (f frame) tabs() []link {
	at := f.at
	return []link{
		{resultsTab, string(at)},
		{chatTab, at.to("chat")},
		{historyTab, at.to("runs")},
		{trendsTab, at.to("trends")},
		{defectsTab, at.to("defects")},
		{scenariosTab, at.to("scenarios")},
		{definitionTab, at.to("definition")},
		{targetTab, at.to("target")},
		{settingsTab, at.to("settings")},
	}
}
