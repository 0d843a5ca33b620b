#!/bin/sh
# A delivery form built on Ionic's web components, each loaded on demand.
. "$(dirname "$0")/../lib.sh"

install() {
  npm_install
  copy_source
  rm -rf dist
  cp -R src dist
  cp -R node_modules/@ionic/core/dist/ionic node_modules/@ionic/core/css dist
}

serve() {
  serve_static dist "$1"
}

main "$@"
