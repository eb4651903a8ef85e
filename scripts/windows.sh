#!/usr/bin/env bash
# Builds the demos for 64-bit Windows into target/windows, with the SDL2.dll that they need.
set -euo pipefail
cd "$(dirname "$0")/.."

target=x86_64-pc-windows-gnu
out=target/windows
scripts/setup.sh gcc-mingw-w64-x86-64-win32
mkdir -p $out

if [[ ! -e $out/SDL2.dll ]]; then
    # This package holds SDL's own build of the library.
    scripts/python.sh -m pip install --quiet --disable-pip-version-check --upgrade --target target/sdl2-dll \
        --platform win_amd64 --only-binary :all: pysdl2-dll==2.32.10
    cp target/sdl2-dll/*.dist-info/licenses/libs/SDL2/README-SDL.txt target/sdl2-dll/sdl2dll/dll/SDL2.dll $out
fi

programs=()
for source in demos/src/bin/*; do
    name=$(basename "$source" .rs)
    [[ $name == glcompare ]] || programs+=("$name")
done
scripts/with_target.sh $target "${CARGO:-cargo}" build --release --target $target -p demos "${programs[@]/#/--bin=}" \
    --config "target.$target.rustflags = ['-L', '$PWD/$out']"
for name in "${programs[@]}"; do
    x86_64-w64-mingw32-strip -o "$out/$name.exe" "${CARGO_TARGET_DIR:-target}/$target/release/$name.exe"
done
echo "The programs are in $PWD/$out"
