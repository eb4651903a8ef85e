#!/usr/bin/env bash
# Installs the last commit in both ways of docs/installing.md, deletes the sources, and runs what
# was installed.
set -euo pipefail
cd "$(dirname "$0")/.."

export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target/install-check}
export CARGO_PROFILE_DEV_DEBUG=false
work=$(mktemp -d)
name=compat_gl_check_$$

# Cargo keeps its own copy of a git source, named after the repository.
delete_sources() {
    rm -rf "${work:?}/$name" "$work/crates" "${CARGO_HOME:-$HOME/.cargo}"/git/{db,checkouts}/"$name"-*
}
trap 'delete_sources; rm -rf "$work"' EXIT

git -c advice.detachedHead=false clone --quiet . "$work/$name"
cd "$work/$name"
cargo package --quiet --locked --workspace --no-verify
# The demos, and each crate of ours that they need, as lines of "name vVERSION (folder)".
crates=$(cargo tree --quiet --locked -p demos --edges normal,build --target all --prefix none --no-dedupe |
    grep -F "($(pwd -P)" | sort -u)

mkdir "$work/crates"
cd "$work/crates"
ours=()
names=()
while read -r crate version _; do
    mkdir "$crate"
    tar -xzf "$CARGO_TARGET_DIR/package/$crate-${version#v}.crate" -C "$crate" --strip-components 1
    cmp "$crate/LICENSE" "$work/$name/LICENSE"
    names+=(-e "name = \"$crate\"")
    [ "$crate" = demos ] || ours+=(--config "patch.crates-io.$crate.path='$PWD/$crate'")
done <<<"$crates"
cmp compat_gl/src/glut/data/NOTICE "$work/$name/compat_gl/src/glut/data/NOTICE"
cargo update --quiet --workspace --manifest-path demos/Cargo.toml "${ours[@]}"
if grep -Fx -A2 "${names[@]}" demos/Cargo.lock | grep '^source'; then
    echo "one of our crates would come from a registry" >&2
    exit 1
fi
cargo install --quiet --debug --root "$work/package" --locked --path demos "${ours[@]}"
cargo install --quiet --debug --root "$work/git" --locked --git "file://$work/$name" demos

cd "$work"
delete_sources
diff <(ls git/bin) <(ls package/bin)
for path in git/bin/*; do
    program=${path##*/}
    for way in git package; do
        if [ "$program" = glcompare ]; then
            $way/bin/glcompare --help >/dev/null
        else
            "$way/bin/$program" --headless --frames 1 --screenshot $way/picture.png >/dev/null
        fi
    done
    cmp git/picture.png package/picture.png
    echo "$program runs"
done
