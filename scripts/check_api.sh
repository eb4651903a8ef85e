#!/usr/bin/env bash
# Checks that what was written against the release still works: its items, programs, flags and
# make targets.
set -euo pipefail
cd "$(dirname "$0")/.."

release=84ac8d9
libraries=(assets compat_gl demos engine)

today=$PWD
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$today/target}
work=$CARGO_TARGET_DIR/api-check
released=$work/released

unpack_release() {
    rm -rf "$work"
    mkdir -p "$released"
    git archive $release | tar -x -C "$released"
    # With a version of their own, its crates share the built dependencies and displace nothing.
    sed -i 's/0\.1\.0"/0.0.0"/' "$released/Cargo.toml"
    cp Cargo.lock "$released"
}

# Writes rustdoc's JSON for the workspace in $1 into the folder $2.
describe() {
    # Only rustdoc may see RUSTC_BOOTSTRAP, or Cargo would build the dependencies again.
    cat >"$work/rustdoc" <<'END'
#!/bin/sh
RUSTC_BOOTSTRAP=1 exec rustdoc -Z unstable-options --output-format json "$@"
END
    chmod +x "$work/rustdoc"
    # Cargo takes an existing page for finished work.
    rm -rf "$CARGO_TARGET_DIR/doc"
    RUSTDOC=$work/rustdoc cargo doc --quiet --release --workspace --no-deps --lib --manifest-path "$1/Cargo.toml"
    mv "$CARGO_TARGET_DIR/doc" "$2"
}

check_items() {
    describe "$today" "$work/today"
    describe "$released" "$work/all"
    mkdir "$work/promised"
    for library in "${libraries[@]}"; do
        mv "$work/all/$library.json" "$work/promised"
    done
    scripts/python.sh tests/yardsticks/public_api.py "$work/promised" "$work/today"
}

# The released engine is one of the programs: it uses a few hidden items of compat_gl.
check_programs() {
    sed -i -E \
        -e 's|^members = .*|members = ["demos", "demos/winit", "engine"]|' \
        -e "s|^(\w+) = \{ path = \"(\w+)\".*|\1 = { path = \"$today/\2\" }|" \
        "$released/Cargo.toml"
    cargo check --quiet --release --workspace --lib --bins --examples --manifest-path "$released/Cargo.toml"
    echo "The released programs compile"
}

check_flags() {
    cargo build --quiet --release --workspace --lib --bins --examples
    local program flags flag help
    while read -r program flags; do
        help=$("$CARGO_TARGET_DIR/release/$program" --help)
        for flag in $flags; do
            grep -qE -- "^ {2,6}(-., )?$flag([ ,.]|\$)" <<<"$help" || { echo "$program has lost $flag" >&2 && exit 1; }
        done
    done < <(grep -v '^#' tests/released_flags.txt)
    echo "The released flags remain"
}

check_make_targets() {
    local target targets
    targets=$(sed -n 's/^\.PHONY://p' "$released/Makefile")
    for target in $targets; do
        grep -qE "^([a-z-]+ )*$target( [a-z-]+)*:" Makefile || { echo "make has lost $target" >&2 && exit 1; }
    done
    echo "The released make targets remain"
}

unpack_release
check_make_targets
check_items
check_programs
check_flags
