#!/usr/bin/env bash
# Runs the `gl::` tests on each driver named, as docs/drivers.md describes.
set -euo pipefail
cd "$(dirname "$0")/.."

suite=("${CARGO:-cargo}" test --quiet --release --workspace --test suite --)

# Takes the variables of one run. The tests fail on any renderer but the expected one.
run_tests() {
    local names
    names=$("${suite[@]}" --list | sed -n 's/: test$//p' | grep '^gl::')
    echo "== $*"
    xargs env "$@" "${suite[@]}" --exact <<<"$names"
}

on_driver() {
    local driver=$1
    shift
    run_tests LIBGL_ALWAYS_SOFTWARE=1 GALLIUM_DRIVER="$driver" EXPECTED_RENDERER="$driver" "$@"
}

on_zink() {
    scripts/setup.sh mesa-vulkan-drivers
    # Vulkan's loader complains at each context if it has no such folder.
    on_driver zink XDG_RUNTIME_DIR="${XDG_RUNTIME_DIR:-$PWD/target}" "$@"
}

on_mesa_26() {
    local prefix=$PWD/target/mesa-26
    local library=$prefix/lib/libEGL_mesa.so.0
    [[ -e $library ]] || micromamba create --yes --quiet --prefix "$prefix" -c conda-forge mesalib=26
    printf '{"file_format_version": "1.0.0", "ICD": {"library_path": "%s"}}\n' "$library" >"$prefix/egl.json"
    on_driver llvmpipe EXPECTED_VERSION="Mesa 26." \
        __EGL_VENDOR_LIBRARY_FILENAMES="$prefix/egl.json" MESA_SHADER_CACHE_DIR="$prefix/shaders"
}

for name in "$@"; do
    case $name in
    llvmpipe | softpipe) on_driver "$name" ;;
    zink) on_zink ;;
    mesa-26) on_mesa_26 ;;
    no-buffer-storage) on_driver llvmpipe COMPAT_GL_DISABLE=buffer_storage ;;
    es) on_driver llvmpipe COMPAT_GL_DEVICE=es MESA_GLES_VERSION_OVERRIDE=3.0 ;;
    macos)
        on_zink EXPECTED_VERSION="4.1 " MESA_GL_VERSION_OVERRIDE=4.1 MESA_GLSL_VERSION_OVERRIDE=410 \
            MESA_EXTENSION_OVERRIDE="-GL_ARB_buffer_storage -GL_ARB_query_buffer_object"
        ;;
    *)
        echo "Unknown driver $name: choose from llvmpipe, softpipe, zink, mesa-26, no-buffer-storage, es and macos." >&2
        exit 2
        ;;
    esac
done
