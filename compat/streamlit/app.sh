#!/usr/bin/env bash
# An expense log in Streamlit: React and Emotion, driven by protocol buffers over a WebSocket.
. "$(dirname "$0")/../lib.sh"

install() {
  pip_install streamlit==1.69.0
}

serve() {
  fresh_data "$1"
  exec "$cache/venv/bin/streamlit" run "$here/expenses.py" --server.address 127.0.0.1 --server.port "$1" \
    --server.headless true --server.fileWatcherType none --browser.gatherUsageStats false
}

main "$@"
