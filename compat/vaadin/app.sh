#!/bin/sh
# An order book built on Vaadin's web components: a virtual grid, a combo box and a date picker.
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
