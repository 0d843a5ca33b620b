#!/bin/sh
# A product catalogue built on Vue and PrimeVue.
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
