# Read by the shell that runs a page. A function in capitals gives the value of that word in a command.
set -o pipefail

ended() {
  [ "$1" = "$2" ] || { echo "line $3 ended with $1, and should end with $2"; exit 1; }
}

# A server is ready once it has printed something.
started() {
  until [ -s "$HOME/server-$1.log" ] || ! kill -0 $! 2>/dev/null; do sleep 0.1; done
  kill -0 $! 2>/dev/null || { cat "$HOME/server-$1.log"; echo "line $1 did not keep running"; exit 1; }
}

# Only `cargo xtask`, on the binary under test.
cargo() { [ "$1" = xtask ] && "$XTASK" "${@:2}"; }

# bundle NAME JOURNEY: runs the journey once for each page.
bundle() {
  [ -d "$HOME/$1" ] || surefoot run "$2" --no-pictures --out "$HOME/$1" >&2
  echo "$HOME/$1"/*/
}

BUNDLE() { bundle passed journeys/checkout.md; }
PASSED() { BUNDLE; }
FAILED() { bundle failed failing.md; }
NAME() { echo small; }

# An approval that a new run waits for.
ID() {
  waiting() { surefoot status --json | grep -o '"approval":{[^}]*' | grep -o '"id":"[0-9a-f]*' | cut -d'"' -f4; }
  while [ -n "$(waiting)" ]; do sleep 0.1; done
  surefoot run journeys/checkout.md --no-pictures --policy asking >/dev/null 2>&1 &
  until waiting || ! kill -0 $! 2>/dev/null; do sleep 0.1; done
}
