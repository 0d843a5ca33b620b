#!/bin/sh
# A room booking form built on Shoelace's web components, each loaded on demand.
. "$(dirname "$0")/../lib.sh"

install() {
  npm_install
  copy_source
  rm -rf dist
  cp -R src dist
  cp -R node_modules/@shoelace-style/shoelace/cdn dist/shoelace
}

serve() {
  serve_static dist "$1"
}

main "$@"
