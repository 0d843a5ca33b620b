#!/bin/sh
# A team page built on React and Chakra UI.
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
