#!/usr/bin/env bash
# Takes the pictures of the README and the web gallery. Arguments go to every program.
set -euo pipefail
cd "$(dirname "$0")/.."

common=(--headless "$@")
size=480x360

shoot() {
    local demo=$1
    shift
    cargo run --quiet --release -p demos --bin "$demo" -- \
        "${common[@]}" --size "$size" --screenshot "docs/gallery/$demo.png" "$@"
}

shoot terrain_multitexture
shoot skybox --input 'Up*3,Right*3'
shoot terrain --input 'Left*5,Up*8'
shoot terrain_buggy --input 'H,L' --frames 90
shoot multitexture --frames 40
shoot flag --input 'Right*2,Up*19'
shoot pcx_viewer
shoot terrain_lighting --input 'PageUp*7,Up*5,Right*5'
shoot flight --input 'Q*51,Down*16,Left*14'
for folder in demos/examples/*; do
    tutorial=${folder##*/}
    input=Wait
    if [ "$tutorial" = menus ]; then input=Move:30:60,Button3,Down,Right; fi
    cargo run --quiet --release -p demos --example "$tutorial" -- \
        "${common[@]}" --size "$size" --frames 60 --input "$input" --screenshot "docs/gallery/$tutorial.png"
done
size=1280x540
shoot explorer --input 'S*30,D*100,F,Down*5,Left*22,Q*60,Right*7'
