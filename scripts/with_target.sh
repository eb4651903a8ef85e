#!/usr/bin/env bash
# Runs a command with a Rust that can build for a target: with_target.sh TARGET COMMAND...
#
# That is the usual one if rustup has the target or can add it. Otherwise it is conda-forge's, which
# goes into target/toolchain.
set -euo pipefail

target=$1
shift
prefix=$(cd "$(dirname "$0")/.." && pwd)/target/toolchain

has_target() {
    [[ -d $("$1" --print sysroot 2>/dev/null)/lib/rustlib/$target/lib ]]
}

add_with_rustup() {
    # A machine that has needed conda-forge once need not wait for rustup again.
    [[ ! -d $prefix ]] && command -v rustup >/dev/null &&
        RUSTUP_DOWNLOAD_TIMEOUT=20 RUSTUP_MAX_RETRIES=0 rustup target add "$target"
}

add_with_conda() {
    local version=1.94.0 action=create
    [[ ! -d $prefix ]] || action=install
    if ! command -v micromamba >/dev/null; then
        echo "Rust lacks a target. Add it with: rustup target add $target" >&2
        exit 1
    fi
    echo "Installing $1 from conda-forge" >&2
    micromamba "$action" --yes --quiet --prefix "$prefix" -c conda-forge "rust=$version" "$1=$version" >&2
}

# conda-forge has no library for this target, so cargo builds it. It does not build the start and end files.
add_from_source() {
    local rustlib=$prefix/lib/rustlib
    add_with_conda rust-src
    mkdir -p "$rustlib/$target/lib"
    for file in rsbegin rsend; do
        RUSTC_BOOTSTRAP=1 "$prefix/bin/rustc" --target "$target" --emit obj -O \
            -o "$rustlib/$target/lib/$file.o" "$rustlib/src/rust/library/rtstartup/$file.rs"
    done
}

if ! has_target rustc && ! add_with_rustup; then
    if [[ $target == *-windows-gnu ]]; then
        has_target "$prefix/bin/rustc" || add_from_source
        export RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std
    else
        has_target "$prefix/bin/rustc" || add_with_conda "rust-std-$target"
    fi
    export PATH=$prefix/bin:$PATH
fi
exec "$@"
