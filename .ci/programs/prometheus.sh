# shellcheck shell=bash
debian prometheus
