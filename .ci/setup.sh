# shellcheck shell=bash
# Shared by demos/run, tests/run and .ci/run: installs what is missing, and builds.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# One row per need: its name; a command that shows it is met, or -; then its packages for apt,
# Homebrew, dnf and vcpkg.
needs='
compiler c++          g++                          -                gcc-c++                  -
cmake    cmake        cmake                        cmake            cmake                    -
make     make         make                         -                make                     -
git      git          git                          git              git                      -
pkg      pkg-config   pkg-config                   pkgconf          pkgconf                  pkgconf
glm      -            libglm-dev                   glm              glm-devel                glm
highway  -            libhwy-dev                   highway          highway-devel            highway
doctest  -            doctest-dev                  doctest          doctest-devel            doctest
sfml     -            libsfml-dev                  sfml             SFML-devel               sfml
cli11    -            libcli11-dev                 cli11            cli11-devel              cli11
imgui    -            libimgui-dev,libstb-dev,libgl-dev,fonts-dejavu-core - -                imgui[opengl2-binding]
obj      -            libtinyobjloader-dev         -                -                        tinyobjloader
epoxy    -            libepoxy-dev                 libepoxy         libepoxy-devel           libepoxy
egl      -            libegl1,libegl-mesa0,libgl1,libgles2,libgl1-mesa-dri - mesa-libEGL,mesa-dri-drivers -
xvfb     -            xvfb,xauth,libgl1-mesa-dri   -                xorg-x11-server-Xvfb     -
box2d    -            libbox2d-dev                 box2d            Box2D-devel              box2d
bench    -            libbenchmark-dev,libbullet-dev,libnanoflann-dev google-benchmark,bullet,nanoflann google-benchmark-devel,bullet-devel,nanoflann-devel benchmark,bullet3,nanoflann
emscripten emcc       emscripten                   emscripten       -                        -
node     npm          nodejs,npm                   node             nodejs,npm               -
python   python3      python3                      python           python3                  -
xz       xz           xz-utils                     xz               xz                       -
chromium chromium     chromium                     -                chromium                 -
windows  -            g++-mingw-w64-x86-64-posix,wine,wine64 - -                             -
ccache   ccache       ccache                       ccache           ccache                   -
ninja    ninja        ninja-build                  ninja            ninja-build              -
xdotool  xdotool      xdotool                      -                xdotool                  -
magick   compare      imagemagick                  imagemagick      ImageMagick              -
rsvg     rsvg-convert librsvg2-bin                 librsvg          librsvg2-tools           -
clang    -            clang,libclang-rt-dev        llvm             clang,compiler-rt        -
llvm     llvm-symbolizer llvm                       -                llvm                     -
lint     -            clang-format,clang-tidy,shellcheck llvm,shellcheck clang-tools-extra,ShellCheck -
'
wanted=()

say() { printf '%s\n' "$*" >&2; }

# Prints the words in one column of a need's row.
lookup() {
    awk -v need="$1" -v column="$2" '
        $1 == need { if ($column != "-") { gsub(",", " ", $column); print $column } }
    ' <<<"$needs"
}

name_packages() {
    local column=3 manager need
    say "These are the packages that it needs:"
    for manager in "apt-get install" "brew install" "dnf install" "vcpkg install"; do
        # A shell would take the brackets of a vcpkg feature for a pattern.
        say "  $manager $(for need in "${wanted[@]}"; do lookup "$need" $column; done | xargs | sed -E 's/[^ ]*\[[^ ]*/"&"/g')"
        column=$((column + 1))
    done
    say 'With vcpkg, also set CMAKE_TOOLCHAIN_FILE to "VCPKG_ROOT/scripts/buildsystems/vcpkg.cmake" in the environment.'
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# Waits up to ten minutes while another apt has a lock, as the one that updates a new machine does.
# apt's own option for that covers only some of its locks.
patient_apt() {
    local output waited=0
    until output=$(as_root env LC_ALL=C DEBIAN_FRONTEND=noninteractive apt-get -qq "$@" 2>&1); do
        [[ $output == *"Could not get lock"* && $waited -lt 600 ]] || { say "$output" && return 1; }
        [ $waited != 0 ] || say "Another program is using apt. Waiting for it."
        sleep 2
        waited=$((waited + 2))
    done
}

apt_install() {
    local package available=()
    say "Installing with apt$([ "$(id -u)" = 0 ] || echo ', through sudo'): $*"
    patient_apt update || say "Could not update apt's lists; trying the old ones."
    for package in "$@"; do
        if apt-cache show "$package" >/dev/null 2>&1; then
            available+=("$package")
        else
            say "apt has no $package here; going on without it."
        fi
    done
    [ ${#available[@]} = 0 ] || patient_apt install -y --no-install-recommends "${available[@]}"
}

# Installs the named needs where there is apt. Elsewhere a failed build names their packages.
need() {
    local name tool package missing=()
    wanted+=("$@")
    command -v apt-get >/dev/null || return 0
    for name in "$@"; do
        tool=$(lookup "$name" 2)
        if [ -n "$tool" ] && command -v "$tool" >/dev/null; then continue; fi
        for package in $(lookup "$name" 3); do
            [ "$(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | sort -u)" = installed ] ||
                missing+=("$package")
        done
    done
    [ ${#missing[@]} = 0 ] || apt_install "${missing[@]}" ||
        say "Could not install them; trying to build with what is here."
}

cores() { getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2; }

# build NAME [CMAKE OPTION...]: configures and builds in build/NAME, quietly unless that fails.
# It builds the targets in $target, if that is set.
build() {
    local folder=$root/build/$1
    shift
    [ -d "$folder" ] || say "Building in $folder. The first time takes a few minutes."
    mkdir -p "$folder"
    if ! cmake -S "$root" -B "$folder" "$@" >"$folder/log.txt" 2>&1; then
        cat "$folder/log.txt" >&2
        name_packages
        exit 1
    fi
    # shellcheck disable=SC2086
    if ! cmake --build "$folder" --config Release ${target:+--target $target} -j "$(cores)" >"$folder/log.txt" 2>&1; then
        cat "$folder/log.txt" >&2
        exit 1
    fi
}

# build_tests NAME [CMAKE OPTION...]: builds the tests, or $target, in build/NAME. Optimising the
# cases would take far longer than it saves.
build_tests() {
    need compiler cmake make git pkg glm highway doctest epoxy egl obj rsvg magick
    build "$@" -DTRAER_BUILD_DEMOS=OFF -DTRAER_BUILD_TESTS=ON "-DTRAER_STRICT=${TRAER_STRICT:-OFF}" \
        -DTRAER_TOGETHER=ON -DTRAER_FLAGS_{traer_cases,traer_folder_cases,unit_gpu,unit_threads}=-O0
}

# Builds them in build/tests, on the library as users have it.
build_all_tests() {
    need box2d
    build_tests tests -DTRAER_FLAGS_traer_{scenes,test_files}=-O1
}

# Prints the flags that compile the kernels for only this processor, in a quarter of the time.
one_target() {
    echo "-DHWY_COMPILE_ONLY_STATIC$([ "$(uname -m)" != x86_64 ] || echo ' -march=native')"
}

# Builds in build/sanitized with Clang, ASan and UBSan. The library is shared and binds its own
# functions, or it would be linked to the cases' slow copies of the inline ones. UBSan's checks
# of pointers take a quarter of the build, and ASan finds most of the same faults.
build_sanitized() {
    need llvm
    build_tests sanitized -DCMAKE_CXX_COMPILER=clang++ -DTRAER_FUZZ=ON -DCMAKE_CXX_FLAGS_RELEASE='-O1 -gline-tables-only' \
        -DBUILD_SHARED_LIBS=ON -DCMAKE_SHARED_LINKER_FLAGS=-Wl,-Bsymbolic-functions \
        -DCMAKE_CXX_FLAGS="-fsanitize=address,undefined -fno-sanitize=alignment,null,object-size,pointer-overflow -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS $(one_target)"
}

# Builds $target with Emscripten, in build/web/wasm.
build_wasm() {
    local headers=$root/build/web/include from highway=
    need cmake make glm emscripten
    # The system's other headers must stay out of its sight.
    mkdir -p "$headers/highway"
    for from in /usr/include /usr/local/include /opt/homebrew/include; do
        [ ! -d $from/glm ] || cp -Rp $from/glm "$headers"
        [ ! -d $from/doctest ] || cp -Rp $from/doctest "$headers"
        # Older ones have no doubles there.
        ! grep -qs 'Vec128<double, N> Sqrt' $from/hwy/ops/wasm_128-inl.h || highway=$from/hwy
    done
    if [ -z "$highway" ] && command -v micromamba >/dev/null && from_conda highway 'libhwy>=1.2'; then
        highway=$root/build/highway/include/hwy
    fi
    if [ -n "$highway" ]; then
        cp -RLp "$highway" "$headers/highway"
        highway=$headers/highway
    else
        say "Without Highway 1.2 or later, or micromamba to get it, this has no SIMD: the same results, more slowly."
    fi
    NODE_PATH=/usr/share/nodejs build web/wasm -DTRAER_BUILD_WEB=ON -DTRAER_BUILD_DEMOS=OFF -DTRAER_BUILD_TESTS=OFF \
        -DCMAKE_TOOLCHAIN_FILE="$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake" \
        "-DTRAER_STRICT=${TRAER_STRICT:-OFF}" -DTRAER_TOGETHER=ON -DTRAER_INSTALL=OFF \
        -DGLM_INCLUDE_DIR="$headers" -DTRAER_HIGHWAY_HEADERS="$highway"
}

# from_npm [all]: gets the tools that build the JavaScript into build/node, or also those that test it.
from_npm() {
    local folder=$root/build/node omit=(--omit=dev)
    need node
    [ "${1:-}" != all ] || omit=(--include=dev)
    PATH=$folder/node_modules/.bin:$PATH
    if cmp -s "$root/traer/web/tools/package-lock.json" "$folder/package-lock.json" && [ -e "$folder/has${1:-}" ]; then return; fi
    rm -rf "$folder" && mkdir -p "$folder"
    cp "$root"/traer/web/tools/package{,-lock}.json "$folder"
    (cd "$folder" && npm ci --silent --no-audit --no-fund --ignore-scripts "${omit[@]}" >&2)
    touch "$folder/has" "$folder/has${1:-}"
}

# Builds the npm package, sets $tarball, and installs it as a user would in build/web/user.
# What runs there finds the tools that test it one folder up.
install_package() {
    from_npm all
    tarball=$("$root/traer/web/build")
    ln -sfn ../node/node_modules "$root/build/web/node_modules"
    rm -rf "$root/build/web/user" && mkdir "$root/build/web/user"
    echo '{"private": true, "type": "module"}' >"$root/build/web/user/package.json"
    (cd "$root/build/web/user" && npm install --silent --no-audit --no-fund "$root/$tarball")
}

# from_conda FOLDER PACKAGE...: gets what Debian 12 lacks into build/FOLDER, and says whether it could.
from_conda() {
    local folder=$root/build/$1
    shift
    [ -d "$folder/conda-meta" ] || micromamba create -y -q -p "$folder" -c conda-forge "$@" >&2 ||
        { say "Could not get $* from conda-forge, so the checks that need it are skipped." && false; }
}

# Prints the path of a program that was built, wherever the generator put it.
built() {
    find "$root/build/$1" -type f \( -name "$2" -o -name "$2.exe" \) | head -n 1
}
