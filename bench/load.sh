#!/usr/bin/env bash
# Compares Assay with vegeta and k6 as load generators: each on one core, with 32
# connections to a fast server on another core, and every answer checked.
#
#   bench/load.sh [SECONDS]
#
# Needs Linux, two idle cores, jq, GNU time, and vegeta and k6 on PATH. ASSAY
# names a binary to use in place of a fresh build.
set -euo pipefail
cd "$(dirname "$0")/.."
seconds=${1:-10}
hash jq k6 vegeta
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export ASSAY_HOME=$work/home

go build -o "$work/server" ./bench/server
[ -n "${ASSAY:-}" ] || go build -o "${ASSAY:=$work/assay}" ./cmd/assay
coproc taskset -c 1 "$work/server"
read -r url <&"${COPROC[0]}"
cd "$work"

cat >json.yaml <<END
steps:
  - load:
      rate: 0
      for: ${seconds}s
      connections: 32
      steps: [{http: {get: /}, expect: {status: 200, json: {currency: EUR}}}]
END
cat >k6.js <<END
import http from 'k6/http';
import {check} from 'k6';
export const options = {vus: 32, duration: '${seconds}s', discardResponseBodies: !__ENV.JSON, thresholds: {checks: ['rate==1']}};
const checks = {status: r => r.status === 200};
if (__ENV.JSON) checks.currency = r => r.json('currency') === 'EUR';
export default () => { check(http.get('$url/'), checks); };
END

pinned() { /usr/bin/time -o usage -f '%U %S %M' taskset -c 0 "$@"; }

# row NAME REQUESTS: prints the figures of the latest pinned command.
row() {
  awk -v name="$1" -v n="$2" -v s="$seconds" '{printf "%-12s %10.0f %14.1f %8.0f\n", name, n / s, ($1 + $2) * 1e6 / n, $3 / 1024}' usage
}

run_k6() {
  pinned k6 run --quiet --no-usage-report --address '' --summary-export k6.json "$@" k6.js >/dev/null
  jq .metrics.http_reqs.count k6.json
}

printf '%-12s %10s %14s %8s\n' '' 'requests/s' 'CPU us/request' 'peak MB'

pinned "$ASSAY" load "$url/" --rate 0 --connections 32 --duration "${seconds}s" --status 200 --report json=assay.json >/dev/null 2>&1
row assay "$(jq .summary.requests assay.json)"

echo "GET $url/" | pinned vegeta attack -rate 0 -max-workers 32 -max-body 0 -duration "${seconds}s" -output vegeta.bin
row vegeta "$(vegeta report -type json vegeta.bin | jq '.status_codes["200"]')"

row k6 "$(run_k6)"

pinned "$ASSAY" test json.yaml --url "$url" --report json=assay.json >/dev/null 2>&1
row 'assay, JSON' "$(jq .summary.requests assay.json)"

row 'k6, JSON' "$(run_k6 -e JSON=1)"
