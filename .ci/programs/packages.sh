# shellcheck shell=bash
# actionlint has shellcheck read the workflows' scripts.
conda packages goreleaser=2.11.2 actionlint=1.7.12 docker-compose=5.5.1 shellcheck=0.11.0
