# shellcheck shell=bash
debian curl
