#!/usr/bin/env bash
# Packs every crate, and uses the packages and the last commit as a stranger would, outside the
# checkout. Run it before a release. It builds everything again, which takes some fifteen minutes.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD
packages=${CARGO_TARGET_DIR:-$root/target}/package
cargo deny --version >/dev/null 2>&1 || cargo install --locked cargo-deny@0.19.0
cargo deny check licenses
cargo package --locked $(for crate in evls-* crates/*; do echo "--package ${crate#crates/}"; done)

outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT
cd "$outside"
export CARGO_TARGET_DIR=$outside/target
echo "[patch.crates-io]" >patches.toml
for package in "$packages"/evls*.crate; do
    [ "$(stat -c %s "$package")" -lt 10000000 ] || { echo "$package is over 10 MB" >&2; exit 1; }
    tar xzf "$package"
    folder=$(basename "$package" .crate)
    echo "${folder%-*} = { path = '$outside/$folder' }" >>patches.toml
done
patched=(--config "$outside/patches.toml")

cargo new --quiet --vcs none embedder
cp "$root/examples/examples/embed.rs" embedder/src/main.rs
cp "$root/examples/lighthouse.txt" embedder
echo 'evls = "*"' >>embedder/Cargo.toml
(
    cd embedder
    echo "Dependencies: $(cargo "${patched[@]}" tree --prefix none --edges no-dev | sed 's/ (\*)//' | sort -u | tail -n +2 | wc -l)"
    # With no C compiler to be had, only the linker is left.
    time CC=false CXX=false cargo "${patched[@]}" build --quiet --release
    "$CARGO_TARGET_DIR/release/embedder" | grep querulous
    if rustup target add wasm32-unknown-unknown; then
        cargo "${patched[@]}" build --quiet --target wasm32-unknown-unknown
    fi
)

# The optimizer has no bearing on what is checked here, and is most of the time.
cargo "${patched[@]}" install --quiet --debug --path evls-cli-* --root packed
cargo install --quiet --debug --git "file://$root" evls-cli --root cloned
for program in packed cloned; do
    echo "A querulous tone." | $program/bin/evls grade - | grep '{querulous}'
done
