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

scripts/python.sh tests/yardsticks/piglit.py tests/yardsticks/piglit.tsv --lib target/libgl -j2 || status=1

# docs/drop-in.md says why the reference itself is wrong for this one.
known=extrusion
scripts/python.sh tests/yardsticks/programs.py tests/yardsticks/programs.tsv --lib target/libgl \
    --out $out | tee $out/programs.txt || true
required=$(grep -cvE "^(#|$known\s)" tests/yardsticks/programs.tsv)
passed=$(grep -vE "^\S+\s+$known\s" $out/programs.txt | grep -c '^pass' || true)
if ((passed != required)); then
    echo "Only $passed of the $required required programs match. Their pictures are in $out." >&2
    status=1
fi
exit $status
