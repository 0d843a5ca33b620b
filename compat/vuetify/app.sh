#!/bin/sh
# A staff directory built on Vue and Vuetify.
. "$(dirname "$0")/../lib.sh"

install() {
  npm_install
  copy_source
  bundle src/main.js
}

serve() {
  serve_static dist "$1"
}

main "$@"
