#!/usr/bin/env bash
# Wagtail's admin: Stimulus, React and the Draft.js rich-text editor.
. "$(dirname "$0")/../lib.sh"

install() {
  pip_install wagtail==8.1.1
  rm -rf project
  mkdir project
  venv/bin/wagtail start cms project
  cp "$here/local.py" project/cms/settings
  cp "$here/models.py" project/home
  venv/bin/python project/manage.py makemigrations --verbosity 0
  venv/bin/python project/manage.py migrate --verbosity 0
  DJANGO_SUPERUSER_PASSWORD=corpus-pass-1 venv/bin/python project/manage.py createsuperuser --no-input \
    --username editor --email editor@example.test
}

serve() {
  fresh_data "$1"
  cp -R "$cache/project/." .
  exec "$cache/venv/bin/python" manage.py runserver --noreload "127.0.0.1:$1"
}

main "$@"
