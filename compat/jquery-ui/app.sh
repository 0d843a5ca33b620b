#!/bin/sh
# A rota built on jQuery UI, Tabulator and FullCalendar.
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
