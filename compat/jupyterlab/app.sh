#!/usr/bin/env bash
# JupyterLab: Lumino, React and CodeMirror, with a kernel over a WebSocket.
. "$(dirname "$0")/../lib.sh"

install() {
  pip_install jupyterlab==4.7.0
}

serve() {
  fresh_data "$1"
  mkdir notebooks
  exec "$cache/venv/bin/jupyter-lab" --ip 127.0.0.1 --port "$1" --ServerApp.port_retries 0 --no-browser --allow-root \
    --ServerApp.root_dir notebooks --IdentityProvider.token corpus-pass-1 --ServerApp.terminals_enabled False \
    --LabApp.news_url None --LabApp.extension_manager readonly \
    --LabApp.check_for_updates_class jupyterlab.NeverCheckForUpdate
}

main "$@"
