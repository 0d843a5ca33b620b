#!/usr/bin/env bash
# A text workshop in Gradio: Svelte, with a queue over server-sent events.
. "$(dirname "$0")/../lib.sh"

install() {
  pip_install gradio==6.34.0
}

serve() {
  fresh_data "$1"
  export GRADIO_ANALYTICS_ENABLED=False HF_HUB_OFFLINE=1 HF_HUB_DISABLE_TELEMETRY=1 GRADIO_TEMP_DIR=$HOME/files
  exec "$cache/venv/bin/python" "$here/workshop.py" "$1"
}

main "$@"
