#!/bin/sh
# An invoice desk built on Radix UI, cmdk, Sonner, Vaul and React DayPicker, styled with Tailwind.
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
