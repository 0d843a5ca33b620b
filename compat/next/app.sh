#!/bin/sh
# A help desk on Next.js: App Router, streamed server rendering, hydration and server actions.
# With NEXT_MODE=dev it is served by the development server instead of the production build.
. "$(dirname "$0")/../lib.sh"
export NEXT_TELEMETRY_DISABLED=1

install() {
  npm_install
  copy_source
  node_modules/.bin/next build >build.log
}

serve() {
  exec node_modules/.bin/next "${NEXT_MODE:-start}" --hostname 127.0.0.1 --port "$1"
}

main "$@"
