#!/usr/bin/env bash
# The packaging files are well formed. Nothing is built. .ci/programs/packages.sh installs the tools.
set -euo pipefail
cd "$(dirname "$0")/../.."

fail() {
  echo "$1" >&2
  exit 1
}

actionlint .github/workflows/*.yml

compose() { docker-compose --env-file /dev/null "$@" config --quiet; }
ASSAY_ACCESS_TOKEN=token compose
ASSAY_ACCESS_TOKEN=token compose --profile team
ASSAY_ACCESS_TOKEN='' compose 2>/dev/null && fail "compose.yaml does not ask for an access token"

# GoReleaser wants a remote to release to, which a checkout may lack.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
git -C "$scratch" init --quiet
git -C "$scratch" remote add origin https://example.test/owner/assay.git
cp .goreleaser.yaml "$scratch"
(cd "$scratch" && goreleaser check)

# The linker passes over a variable that does not exist, and the release would have no version.
for file in .goreleaser.yaml Dockerfile; do
  variable=$(grep -oP -- '-X \K[^=]+' "$file")
  package=${variable%.*}
  grep -qx "var ${variable##*.} string" "${package#assay/}"/*.go || fail "$file stamps $variable, which does not exist"
done

for folder in suites/*/; do
  name=$(basename "$folder")
  [ "$name" = testdata ] || grep -qF "suite('$name')" Jenkinsfile || fail "the Jenkinsfile has no stage for $folder"
done
