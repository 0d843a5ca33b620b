#!/bin/sh
# A booking desk built on React Aria Components.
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
