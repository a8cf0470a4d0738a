# shellcheck shell=bash
# Installers for the snippets in .ci/programs. Each does nothing if its program is there.

TOOLS=${TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/assay-ci}
mkdir -p "$TOOLS"

# debian PACKAGE...: install Debian packages.
debian() {
  dpkg -s "$@" >/dev/null 2>&1 && return
  [ -n "${apt_updated:-}" ] || apt-get -qq update
  apt_updated=1
  DEBIAN_FRONTEND=noninteractive apt-get -qq install -y --no-install-recommends "$@" >/dev/null
}

# conda NAME SPEC...: install conda-forge packages under $TOOLS/NAME, at the end of PATH.
conda() {
  [ -d "$TOOLS/$1/conda-meta" ] || micromamba create -q -y -p "$TOOLS/$1" -c conda-forge "${@:2}" >/dev/null
  export PATH=$PATH:$TOOLS/$1/bin
}
