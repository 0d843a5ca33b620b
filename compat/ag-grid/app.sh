#!/bin/sh
# A stock list of 5,000 rows built on AG Grid Community.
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
