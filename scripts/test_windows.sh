#!/usr/bin/env bash
# Runs each program of target/windows under Wine, on both paths, and fails if their pictures differ.
set -euo pipefail
cd "$(dirname "$0")/.."

if [[ ${1:-} != --on-display ]]; then
    scripts/setup.sh wine wine64 xvfb xauth
    exec xvfb-run --auto-servernum --server-args='-screen 0 1280x1024x24' "$0" --on-display
fi

out=$PWD/target/wine
export WINEPREFIX=$out/prefix WINEPATH=$out WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
mkdir -p "$out"
x86_64-w64-mingw32-gcc -shared -Wall -Werror -o "$out/bcryptprimitives.dll" tests/wine/bcryptprimitives.c -ladvapi32
trap 'wineserver --kill' EXIT

compare() {
    # Wine's server would hold a pipe open.
    timeout 300 wine "$program" --headless --compare --frames 10 --size 400x300 --input 'Left*5' \
        --screenshot "$picture" >"$out/$name.txt" 2>&1
}

status=0
for program in target/windows/*.exe; do
    name=$(basename "$program" .exe)
    picture=target/wine/$name.png
    rm -f "$picture"
    # Wine 8 fails to start a process about once in some hundred times. A picture shows that it did start.
    { compare || { [[ ! -e $picture ]] && compare; }; } && [[ -s $picture ]] || status=1
    echo "$name: $(tail -n 1 "$out/$name.txt")"
done
exit $status
