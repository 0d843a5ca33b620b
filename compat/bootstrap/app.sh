#!/bin/sh
# A member register built on Bootstrap, jQuery, Select2, DataTables and flatpickr.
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
