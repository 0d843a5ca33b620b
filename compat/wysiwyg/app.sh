#!/bin/sh
# A page with three editors: Quill, TinyMCE (in its frame) and CKEditor. Each shows its own HTML as text.
. "$(dirname "$0")/../lib.sh"

install() {
  npm_install
  copy_source
  rm -rf dist
  cp -R src dist
  cp -R node_modules/tinymce dist/tinymce
  cp node_modules/quill/dist/quill.js node_modules/quill/dist/quill.snow.css dist
  cp node_modules/ckeditor5/dist/browser/ckeditor5.js node_modules/ckeditor5/dist/browser/ckeditor5.css dist
}

serve() {
  serve_static dist "$1"
}

main "$@"
