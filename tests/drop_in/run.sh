#!/usr/bin/env bash
# Runs the programs of this folder on the drop-in library in the folder given.
set -euo pipefail
library=$(realpath "$1")
cd "$(dirname "$0")/../.."

scripts/setup.sh xvfb xauth xfonts-base libgl-dev libgles2 libx11-dev freeglut3-dev python3-opengl
scripts/python.sh --version >/dev/null
out=target/conformance
mkdir -p $out
status=0

# Mesa is made to hand out core contexts only, so no legacy call can slip through.
emulated() {
    # A server that resets when a connection closes can refuse the program's next one.
    xvfb-run -a -s '-screen 0 1280x1024x24 -noreset' env MESA_GL_VERSION_OVERRIDE=3.3FC LD_LIBRARY_PATH="$library" "$@"
}

# With `-z now`, a program loads only if all that it links to is there.
for name in contexts es late_surface depths; do
    cc -std=c11 -Wall -Wextra -Werror tests/drop_in/$name.c -o $out/$name -Wl,-z,now -lglut -lGL -lEGL -lX11 -pthread
done
emulated $out/contexts || status=1
emulated $out/es || status=1
emulated COMPAT_GL_DEVICE=es $out/depths || status=1
emulated MESA_GL_VERSION_OVERRIDE=2.1 $out/depths || status=1
xvfb-run -a $out/late_surface >$out/late_surface.txt || status=1
emulated $out/late_surface | diff $out/late_surface.txt - || status=1
tail -n 1 $out/late_surface.txt

# Debian's PyOpenGL, and the latest.
for python in /usr/bin/python3 scripts/python.sh; do
    for platform in glx egl; do
        emulated PYOPENGL_PLATFORM=$platform $python tests/drop_in/pyopengl.py || status=1
    done
done
exit $status
