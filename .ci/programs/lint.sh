# shellcheck shell=bash
conda lint golangci-lint=2.12.2
