# shellcheck shell=bash
compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null || debian postgresql
