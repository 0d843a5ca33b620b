#!/bin/sh
# A sprint board built on dnd-kit, SortableJS, Chart.js and ECharts.
. "$(dirname "$0")/../lib.sh"

install() {
  npm_install
  copy_source
  bundle src/main.jsx
}

serve() {
  serve_static dist "$1"
}

main "$@"
