# shellcheck shell=bash
# curl and Newman: what Assay sends for a command or a collection is compared with what they send.
command -v curl >/dev/null || debian curl
command -v npm >/dev/null || conda node nodejs
[ -x "$TOOLS/newman/node_modules/.bin/newman" ] || npm install --silent --no-audit --no-fund --prefix "$TOOLS/newman" newman@6
export PATH=$PATH:$TOOLS/newman/node_modules/.bin
