#!/bin/sh
# A recipe box on SvelteKit: server rendering, hydration, form actions, client navigation and transitions.
. "$(dirname "$0")/../lib.sh"

install() {
  npm_install
  copy_source
  cp src/*.config.js .
  node_modules/.bin/vite build --logLevel error
}

serve() {
  HOST=127.0.0.1 PORT=$1 ORIGIN=http://127.0.0.1:$1 exec node build
}

main "$@"
