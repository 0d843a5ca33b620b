# Sourced by each app.sh, which defines install() and serve(), then calls `main "$@"`.
# Both run in $cache; $here is the app's folder, and serve() gets the port.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
cache=${CORPUS_CACHE:-$HOME/.cache/surefoot-corpus}/compat-$(basename "$here")

# Installs $here/package.json. The date pins the packages that it does not name.
npm_install() {
  cat "$here/package.json" >package.json
  npm install --before 2026-12-24 --ignore-scripts --no-audit --no-fund --no-update-notifier --loglevel error
}

# Copies $here/src beside the installed packages.
copy_source() {
  rm -rf src
  cp -R "$here/src" src
}

# Bundles an entry point with esbuild into ./dist, beside src/index.html.
bundle() {
  node_modules/.bin/esbuild "$1" --bundle --minify --format=esm --jsx=automatic --outdir=dist --log-level=error \
    --loader:.html=text --loader:.woff2=file --loader:.woff=file --loader:.ttf=file --loader:.eot=file --loader:.svg=file --loader:.png=file
  cp src/index.html dist
}

# Installs Python packages into ./venv.
pip_install() {
  python3 -m venv venv
  venv/bin/pip install --quiet --no-compile --disable-pip-version-check "$@"
}

# Installs programs from conda-forge into ./env.
conda_install() {
  rm -rf env
  micromamba create --quiet --yes --prefix "$cache/env" --override-channels --channel conda-forge "$@"
}

# Enters an empty folder, which is also $HOME, for the data of the server on a port.
fresh_data() {
  export HOME=$cache/data-$1 PYTHONPYCACHEPREFIX=$cache/bytecode
  rm -rf "$HOME"
  mkdir "$HOME"
  cd "$HOME"
}

# Serves a built folder, with index.html for every path that is not a file.
serve_static() {
  exec node "$here/../static.mjs" "$1" "$2"
}

main() {
  mkdir -p "$cache"
  cd "$cache"
  case ${1:-} in
  install)
    stamp=$(find "$here" -type f ! -name '*.md' | sort | xargs cat | cksum)
    [ "$(cat installed 2>/dev/null)" = "$stamp" ] && return
    rm -f installed
    install
    echo "$stamp" >installed
    ;;
  serve)
    [ -f installed ] || { echo "not installed: run app.sh install first" >&2; exit 1; }
    serve "${2:?usage: app.sh serve PORT}"
    ;;
  *)
    echo "usage: app.sh install | app.sh serve PORT" >&2
    exit 2
    ;;
  esac
}
