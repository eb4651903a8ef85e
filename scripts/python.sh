#!/usr/bin/env bash
# Runs Python with the packages that the yardsticks and their linters need, from target/venv.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
venv=$root/target/venv
requirements=$root/tests/yardsticks/requirements.txt

if ! cmp -s "$requirements" "$venv/requirements.txt"; then
    "$root/scripts/setup.sh" python3-venv
    python3 -m venv "$venv"
    "$venv/bin/pip" install --quiet --disable-pip-version-check -r "$requirements"
    cp "$requirements" "$venv"
fi
exec "$venv/bin/python" "$@"
