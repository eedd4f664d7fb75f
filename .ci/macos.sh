#!/usr/bin/env bash
# Has Zig's Clang read the library and the demos as for Apple Silicon, with macOS's C headers and
# libc++. Nothing is linked or run.
set -euo pipefail
# shellcheck source=.ci/setup.sh
source "$(dirname "$0")/setup.sh"
cd "$root"

from_conda zig 'zig=0.15' || exit 0
work=$root/build/macos
rm -rf "$work" && mkdir -p "$work/include/epoxy"
# The system's other headers must stay out of its sight.
ln -s /usr/include/{glm,hwy,KHR,CLI,SFML,imgui,tiny_obj_loader.h} "$work/include"
ln -s /usr/include/epoxy/{common,gl,gl_generated}.h "$work/include/epoxy"

sources() { git ls-files --cached --others --exclude-standard -- "$@"; }
batch() { sources "${@:2}" | sed 's/.*/#include "&"/' >"$work/$1.cpp"; }
batch library 'traer/*.cpp' ':!*kernels.cpp' ':!traer/web' ':!*java_text.cpp'
batch scenes 'demos/scenes/*.cpp'
batch app 'demos/app/*.cpp' 'demos/stage/*.cpp' ':!demos/app/no_*'
# Homebrew has SFML 3. Debian's SFML 2 needs traits that libc++ no longer has.
sed -i '1i #include <string>\ntemplate <> struct std::char_traits<unsigned> : char_traits<char32_t> { using char_type = unsigned; };' "$work/app.cpp"

# Zig cannot stop at the syntax, so it only finds the headers. The oldest macOS decides what libc++ allows.
check() {
    set -o pipefail
    build/zig/bin/zig c++ -E -target aarch64-macos.11.0 -std=c++17 -I. -isystem build/macos/include -isystem build/macos/include/imgui \
        -DTRAER_HIGHWAY -DTRAER_GPU -DHWY_COMPILE_ONLY_STATIC "$1" |
        build/zig/bin/zig clang -fsyntax-only -target arm64-apple-macos11 -std=c++17 -Wall -Wextra -Werror -x c++-cpp-output -
}
export -f check
export ZIG_GLOBAL_CACHE_DIR=$work/cache ZIG_LOCAL_CACHE_DIR=$work/cache
{ ls "$work"/*.cpp && sources '*kernels.cpp' '*java_text.cpp'; } | xargs -P "$(cores)" -I{} bash -c 'check {}'
echo "The library and the demos compile for macOS."
