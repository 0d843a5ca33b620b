#!/bin/sh
# A portal that signs in with oidc-client-ts (code flow with PKCE), against oidc-provider on the origin localhost.
. "$(dirname "$0")/../lib.sh"

install() {
  npm_install
  copy_source
  bundle src/main.js
}

serve() {
  exec node src/server.mjs "$1"
}

main "$@"
