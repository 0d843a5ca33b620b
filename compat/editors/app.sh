#!/bin/sh
# A page with three editors: Tiptap (ProseMirror), Lexical and CodeMirror. Each shows its own model as text.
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
