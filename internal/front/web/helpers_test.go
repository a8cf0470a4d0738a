package web_test

import (
	"bytes"
	"context"
	"html"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"assay/internal/agent"
	"assay/internal/builtin"
	"assay/internal/config"
	"assay/internal/front/httpapi"
	"assay/internal/front/web"
	"assay/internal/workspace"
	"assay/internal/workspace/workspacetest"
	"assay/kit/plugintest"
	"assay/result"
)

// site is a running server, with a visitor who keeps cookies and runs no script.
type site struct {
	t      testing.TB
	url    string
	ws     *workspace.Workspace
	client *http.Client
}

// newSite has no model unless c names one.
func newSite(t testing.TB, c config.Config) *site {
	if c.LLM.Provider == "" {
		c.LLM.Provider = "none"
	}
	ws := workspacetest.New(t, c)
	api := httpapi.New(ws, httpapi.Options{Token: c.Server.Token})
	ag := agent.New(ws, &c, plugintest.Registry(t, builtin.Settings(&c), builtin.Plugins()...))
	must(t, web.Mount(api, ws, ag, nil))
	must(t, ws.StartQueue(t.Context(), 2))
	server := httptest.NewServer(api.Handler())
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	jar, err := cookiejar.New(nil)
	must(t, err)
	return &site{t, server.URL, ws, &http.Client{Jar: jar}}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// page is where a request ended up.
type page struct {
	*site
	status int
	header http.Header
	path   string
	html   string
}

func (s *site) send(method, path, contentType string, body io.Reader, headers ...string) page {
	s.t.Helper()
	request, err := http.NewRequestWithContext(s.t.Context(), method, s.url+path, body)
	must(s.t, err)
	request.Header.Set("Content-Type", contentType)
	for _, line := range headers {
		name, value, _ := strings.Cut(line, ": ")
		request.Header.Set(name, value)
	}
	response, err := s.client.Do(request)
	must(s.t, err)
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	must(s.t, err)
	return page{s, response.StatusCode, response.Header, response.Request.URL.RequestURI(), string(content)}
}

func (s *site) get(path string) page { return s.send(http.MethodGet, path, "", nil) }

const formType = "application/x-www-form-urlencoded"

// post sends a form, whose fields are given as name=value.
func (s *site) post(path string, fields ...string) page {
	form := url.Values{}
	for _, field := range fields {
		name, value, _ := strings.Cut(field, "=")
		form.Add(name, value)
	}
	return s.send(http.MethodPost, path, formType, strings.NewReader(form.Encode()))
}

// upload sends files, by the names of their fields.
func (s *site) upload(path string, files map[string]string) page {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	must(s.t, form.WriteField("source", "file"))
	for field, content := range files {
		part, err := form.CreateFormFile(field, field+".json")
		must(s.t, err)
		_, err = io.WriteString(part, content)
		must(s.t, err)
	}
	must(s.t, form.Close())
	return s.send(http.MethodPost, path, form.FormDataContentType(), &body)
}

// text is what the page says.
func (p page) text() string {
	inline := regexp.MustCompile(`</?(wbr|span|a)\b[^>]*>`).ReplaceAllString(p.html, "")
	return strings.Join(strings.Fields(html.UnescapeString(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(inline, " "))), " ")
}

func (p page) says(texts ...string) page {
	p.t.Helper()
	return p.is(http.StatusOK, texts...)
}

func (p page) is(status int, texts ...string) page {
	p.t.Helper()
	said := p.text()
	for _, text := range texts {
		if !strings.Contains(said, text) {
			p.t.Fatalf("%s (%d) does not say %q:\n%.3000s", p.path, p.status, text, said)
		}
	}
	if p.status != status {
		p.t.Fatalf("%s answered %d, want %d:\n%.3000s", p.path, p.status, status, said)
	}
	return p
}

func (p page) lacks(texts ...string) page {
	p.t.Helper()
	for _, text := range texts {
		if strings.Contains(p.html, text) {
			p.t.Fatalf("%s holds %q", p.path, text)
		}
	}
	return p
}

// find is the first group of a pattern in the page's source.
func (p page) find(pattern string) string {
	p.t.Helper()
	match := regexp.MustCompile(pattern).FindStringSubmatch(p.html)
	if match == nil {
		p.t.Fatalf("%s has no %s", p.path, pattern)
	}
	return html.UnescapeString(match[1])
}

// hidden is a hidden field, as post takes it.
func (p page) hidden(name string) string {
	p.t.Helper()
	return name + "=" + p.find(`name="`+name+`" value="([^"]*)"`)
}

// finished reloads a run's page until the run is over.
func (p page) finished() page {
	p.t.Helper()
	p.says()
	p.get(p.path + "/progress")
	return p.get(p.path)
}

// project adds the sample API with its token, and returns the project's id and address.
func (s *site) project(api *workspacetest.API, confirmed bool) (id, at string) {
	id = api.Project(s.t, s.ws)
	_, err := s.ws.SetTarget(s.t.Context(), id, workspace.TargetUpdate{Confirm: confirmed})
	must(s.t, err)
	return id, "/ui/projects/" + id
}

// record files a run in a project, and returns its address.
func (s *site) record(projectID string, run *result.Run) string {
	run.Started, run.Finished = time.Now(), time.Now()
	filing := workspace.Filing{Project: projectID, Kind: run.Kind, Title: run.Title, Target: run.Target}
	_, err := s.ws.Record(s.t.Context(), filing, func(context.Context, workspace.Live) (*result.Run, error) { return run, nil })
	must(s.t, err)
	return "/ui/projects/" + projectID + "/runs/" + run.ID
}
