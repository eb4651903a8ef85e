#!/usr/bin/env bash
# Runs unmodified C programs on target/libgl, and fails if one that passed no longer does.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh xvfb xauth xfonts-base piglit mesa-utils xscreensaver-gl xscreensaver-gl-extra
out=target/conformance
mkdir -p $out
unset DISPLAY
# Every run meets the driver as a fresh machine does.
export MESA_SHADER_CACHE_DISABLE=true
status=0

tests/drop_in/run.sh target/libgl || status=1

# Takes a file of known failures, a yardstick, and its arguments. docs/drivers.md explains each failure.
measure() {
    local known=tests/yardsticks/$1 yardstick=tests/yardsticks/$2 report=$out/${1%.*}-$2.txt failed
    shift 2
    scripts/python.sh "$yardstick.py" "$yardstick.tsv" --lib target/libgl "$@" | tee "$report" || true
    failed=$(sed -n 's/^[0-9]* passed, \([0-9]*\) failed$/\1/p' "$report")
    if [[ $failed != "$(grep -v '^pass' "$report" | grep -cwFf "$known")" ]]; then
        echo "$yardstick has a failure that $known does not list. See $out." >&2
        status=1
    fi
}

es=(--env MESA_GL_VERSION_OVERRIDE=2.1 --env MESA_GLSL_VERSION_OVERRIDE=120 --env MESA_GLES_VERSION_OVERRIDE=3.0)
measure core.known piglit -j2
measure core.known programs --out $out
measure es.known piglit -j2 "${es[@]}"
measure es.known programs --out $out/on-es "${es[@]}"
exit $status
