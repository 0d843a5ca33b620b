#!/usr/bin/env bash
# Mailpit, a mail catcher: Vue and Bootstrap, with a WebSocket and a sandboxed preview frame.
. "$(dirname "$0")/../lib.sh"

install() {
  conda_install mailpit=1.30.1
}

serve() {
  fresh_data "$1"
  "$cache/env/bin/mailpit" --listen "127.0.0.1:$1" --smtp "unix:$HOME/smtp:600" --database mail.db --quiet \
    --disable-version-check --block-remote-css-and-fonts --smtp-disable-rdns &
  trap 'kill $! && wait' EXIT
  for message in "$here"/messages/*.json; do
    curl --silent --fail --retry 30 --retry-connrefused --retry-delay 1 --json "@$message" "http://127.0.0.1:$1/api/v1/send"
  done
  wait
}

main "$@"
