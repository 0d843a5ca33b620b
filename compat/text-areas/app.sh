#!/bin/sh
# A reply form with four editors: Slate, Trix, Summernote (on execCommand) and Ace. Each shows its content as text.
. "$(dirname "$0")/../lib.sh"

install() {
  npm_install
  copy_source
  bundle src/main.js
  cp node_modules/jquery/dist/jquery.min.js node_modules/ace-builds/src-min/ace.js dist
  cp -R node_modules/summernote/dist dist/summernote
  cp node_modules/trix/dist/trix.umd.min.js node_modules/trix/dist/trix.css dist
}

serve() {
  serve_static dist "$1"
}

main "$@"
