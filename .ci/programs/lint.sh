# shellcheck shell=bash
conda lint golangci-lint=2.12.2
# Cached findings hold absolute paths, so one checkout cannot use another's.
export GOLANGCI_LINT_CACHE=$TOOLS/lint-cache$PWD
