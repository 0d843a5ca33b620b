#!/bin/sh
# A reading list on React, served unbundled by Vite's development server, with its hot module socket.
. "$(dirname "$0")/../lib.sh"

install() {
  npm_install
}

serve() {
  copy_source
  exec node_modules/.bin/vite src --host 127.0.0.1 --port "$1" --strictPort
}

main "$@"
