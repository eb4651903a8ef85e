#!/usr/bin/env bash
# Installs the Debian packages that building and running need, and any named as arguments.
set -euo pipefail

packages=(build-essential pkg-config libsdl2-dev libegl-dev libglu1-mesa-dev libegl-mesa0 libgl1-mesa-dri "$@")

if command -v apt-get >/dev/null; then
    missing=()
    for package in "${packages[@]}"; do
        status=$(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null || true)
        [[ $status == installed* ]] || missing+=("$package")
    done
    if ((${#missing[@]})); then
        echo "Installing ${missing[*]}"
        as_root=(env DEBIAN_FRONTEND=noninteractive)
        ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
        "${as_root[@]}" apt-get update -qq
        "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}"
    fi
elif ! command -v sdl2-config >/dev/null; then
    echo "SDL2 is missing. README.md says how to get it on this system." >&2
    exit 1
fi

if ! command -v cargo >/dev/null; then
    echo "Rust is missing. Install it from https://rustup.rs and try again." >&2
    exit 1
fi
