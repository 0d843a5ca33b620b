#!/bin/sh
# A server-rendered task board with Turbo (drive, frames, streams), htmx and Alpine.
. "$(dirname "$0")/../lib.sh"

install() {
  npm_install
  copy_source
}

serve() {
  exec node src/server.mjs "$1"
}

main "$@"
