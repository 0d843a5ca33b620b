#!/usr/bin/env bash
# A sales board in Dash: React, Radix and Plotly, with callbacks over HTTP.
. "$(dirname "$0")/../lib.sh"

install() {
  pip_install dash==4.5.2
}

serve() {
  fresh_data "$1"
  exec "$cache/venv/bin/python" "$here/board.py" "$1"
}

main "$@"
