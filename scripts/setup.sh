#!/usr/bin/env bash
# Installs the Debian packages that building and running need, and any named as arguments.
set -euo pipefail

rust=$(cargo --version 2>/dev/null | cut -d' ' -f2 || true)
if ! printf '%s\n' 1.89 "$rust" | sort -V -C; then
    echo "Rust 1.89 or later is needed (found: ${rust:-none}). Get it from https://rustup.rs" >&2
    exit 1
fi

packages=(build-essential pkg-config libsdl2-dev libegl-dev libglu1-mesa-dev libegl-mesa0 libgl1-mesa-dri "$@")

if command -v apt-get >/dev/null; then
    missing=()
    for package in "${packages[@]}"; do
        status=$(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null || true)
        [[ $status == installed* ]] || missing+=("$package")
    done
    if ((${#missing[@]})); then
        if ((EUID != 0)) && ! command -v sudo >/dev/null; then
            echo "Run this as root, then try again: apt-get install ${missing[*]}" >&2
            exit 1
        fi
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
