#!/bin/sh
# A help desk built on Angular, zone.js and Angular Material.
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
