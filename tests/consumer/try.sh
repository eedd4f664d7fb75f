#!/usr/bin/env bash
# try.sh WAY BUILD: builds and runs a sketch outside the checkout, in one of the ways users do.
# BUILD is a finished build of the library.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
way=$1
build=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

mkdir -p tests/support
cp "$root"/tests/consumer/{CMakeLists.txt,sketch.cpp} .
cp "$root"/tests/support/recording.hpp tests/support

with_cmake() {
    cmake -S . -B build -DCMAKE_DISABLE_FIND_PACKAGE_SFML=ON -DCMAKE_DISABLE_FIND_PACKAGE_doctest=ON "$@"
    cmake --build build
    build/sketch "$root"/tests/recordings/go/*.txt
}

case $way in
find_package)
    cmake --install "$build" --prefix "$work/prefix"
    with_cmake -DCMAKE_PREFIX_PATH="$work/prefix"
    ;;
add_subdirectory)
    with_cmake -DTRAER_SOURCE="$root" -DCMAKE_CXX_FLAGS="-O2 -ffast-math"
    ;;
esac
