package httpapi_test

import (
	"net/http"
	"testing"

	"assay/internal/workspace/workspacetest"
)

func TestAScenarioIsDraftedAcceptedRunAndDeleted(t *testing.T) {
	s := newSite(t, "")
	all := " /projects/" + workspacetest.NewAPI(t).Project(t, s.ws) + "/scenarios"
	one := all + "/GET%20%2Fpayments%20works"

	s.expect(http.StatusOK, "GET"+all, "").has("[]")
	s.expect(http.StatusUnprocessableEntity, "POST"+all, `{"yaml": "{name: x, steps: [{shell: id}]}"}`).has("cannot have a shell step")
	s.expect(http.StatusOK, "POST"+all, `{"yaml": "{name: GET /payments works, steps: [{http: {get: /payments}}]}"}`).has("Expect that it succeeds")
	s.expect(http.StatusConflict, "POST"+one+"/run", "").has("is a draft")
	s.expect(http.StatusNoContent, "POST"+one+"/accept", "")
	s.expect(http.StatusOK, "POST"+one+"/run", "").has(`"outcome":"passed"`).lacks(workspacetest.Token)
	s.expect(http.StatusNoContent, "DELETE"+one, "")
	s.expect(http.StatusNotFound, "GET"+one, "")
}
