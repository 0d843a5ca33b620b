#!/bin/sh
# A settings editor on Monaco, with its JSON language service in a worker.
. "$(dirname "$0")/../lib.sh"

install() {
  npm_install
  copy_source
  rm -rf dist
  cp -R src dist
  cp -R node_modules/monaco-editor/min/vs dist/vs
}

serve() {
  serve_static dist "$1"
}

main "$@"
