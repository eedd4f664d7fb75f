#!/usr/bin/env bash
# Runs clang-tidy, with Clang's warnings, on every source file.
#
# Most of its time goes on the headers that files share, so it reads them in batches. The analyzer
# looks into an included .cpp only if the includer's name has "UnifiedSource" in it.
set -euo pipefail
# shellcheck source=.ci/setup.sh
source "$(dirname "$0")/setup.sh"
cd "$root"
rm -rf build/lint && mkdir -p build/lint

# batch NAME FILE...: the names sort the slowest batches first.
batch() { printf '#include "%s"  // NOLINT(bugprone-suspicious-include)\n' "${@:2}" >"build/lint/$1.cpp"; }
# programs NAME FILE...: a batch of files that each have a main. Only a true main may end without a return.
programs() {
    local file
    for file in "${@:2}"; do
        printf '#define main %sMain  // NOLINT\n#include "%s"  // NOLINT\n#undef main\n' "$(basename "$file" .cpp)" "$file"
    done | cat <(echo '#pragma clang diagnostic ignored "-Wreturn-type"') - >"build/lint/$1.cpp"
}
sources() { git ls-files --cached --others --exclude-standard -- "$@"; }

# The analyzer spends minutes in doctest's macros, so the tests go without. The sanitizers run them.
mains=(tests/consumer/{resume,sketch,toolkit,members}.cpp tests/fuzz/*.cpp tests/refused/wrong_{unit,hook}.cpp tests/{gpu/main,bench/gpu/gpu}.cpp)
# These define the same names as others, or need a target of their own.
alone=(tests/support/{main,allocations}.cpp tests/gpu/webgl/main.cpp docs/starter/*.cpp demos/app/no_{panel,obj}.cpp)
apart=("${mains[@]}" "${alone[@]}" tests/consumer/ported.cpp)
# These are for Emscripten's target, with its own standard library.
wasm=(traer/web/bindings/bindings.cpp demos/web/*.cpp)
# shellcheck disable=SC2046
{
    batch 3-tests $(sources 'tests/*.cpp' "${apart[@]/#/:!}" ':!tests/bench')
    batch 2-UnifiedSource-scenes $(sources 'demos/scenes/*.cpp')
    batch 1-UnifiedSource-library $(sources 'traer/*.cpp' ':!*kernels.cpp' "${wasm[@]/#/:!}")
    batch 4-UnifiedSource-app $(sources 'demos/*.cpp' "${apart[@]/#/:!}" ':!demos/scenes' "${wasm[@]/#/:!}")
    batch 5-bench $(sources 'tests/bench/*.cpp' "${apart[@]/#/:!}")
    programs 6-programs "${mains[@]}"
}

# By default the analyzer takes 225,000 steps in each function, which would be half of all the checks' time.
analysis=(-Xclang -analyzer-config -Xclang max-nodes=10000)
read -r -a system <<<"$(pkg-config --cflags-only-I imgui bullet | sed 's/-I/-isystem /g')"
system+=(-idirafter "$(em-config CACHE)/sysroot/include")

# Checks the files that are named on standard input.
tidy() {
    xargs -P "$(cores)" -I{} clang-tidy --quiet --config-file=.clang-tidy {} -- -std=c++17 -I. "${system[@]}" \
        -DTRAER_HIGHWAY -DTRAER_GPU -DHWY_COMPILE_ONLY_STATIC -DTRAER_RECORDINGS='""' -DTRAER_DRAW_SVG='""' -DTRAER_MAGICK='""' \
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wold-style-cast "${analysis[@]}" 2>&1 |
    { grep -v 'warnings\? generated' || true; }
}

tidy_wasm() {
    node traer/web/generator/main.mjs
    # The check of static initializers wakes only on a target with no threads, and takes constants for variables.
    mkdir build/lint/include && ln -s /usr/include/glm build/lint/include
    sysroot=$(em-config CACHE)/sysroot
    printf '%s\n' "${wasm[@]}" |
        xargs -P "$(cores)" -I{} clang-tidy --quiet --config-file=.clang-tidy --checks='-clang-analyzer-*,-bugprone-dynamic-static-initializers' \
            {} -- -std=c++17 -I. --target=wasm32-unknown-emscripten --sysroot="$sysroot" -isystem "$sysroot/include/compat" -isystem build/lint/include \
            -DTRAER_WEB -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wold-style-cast -Wno-invalid-offsetof 2>&1 |
        { grep -v 'warnings\? generated' || true; }
}

printf '%s\n' build/lint/*.cpp | tidy
tidy_wasm &
sources '*kernels.cpp' "${alone[@]}" | tidy

# This one is written for a package that stands in for a port.
clang-tidy --quiet --config-file=.clang-tidy tests/consumer/ported.cpp -- -std=c++17 -I. -Itraer/compat/ports \
    -Itests/consumer/hosts -include traer/packaging/openframeworks/port_options.in 2>&1 |
    { grep -v 'warnings\? generated' || true; }
wait $!
