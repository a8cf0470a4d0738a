# shellcheck shell=bash
# What checks the web page: templ at the version of go.mod, the script's type checker and linter, and axe-core.
command -v npm >/dev/null || conda node nodejs
npm install --silent --no-audit --no-fund --prefer-offline --prefix "$TOOLS/web" axe-core@4.14.1 oxlint@1.100.0 typescript@7.1.2
templ_version=$(go list -m -f '{{.Version}}' github.com/a-h/templ)
[ -x "$TOOLS/templ-$templ_version/templ" ] || GOBIN=$TOOLS/templ-$templ_version go install "github.com/a-h/templ/cmd/templ@$templ_version"
export PATH=$TOOLS/templ-$templ_version:$TOOLS/web/node_modules/.bin:$PATH
export TEST_AXE_CORE=$TOOLS/web/node_modules/axe-core/axe.min.js
