name: CI
on: [push, pull_request]
permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update -qq && apt-get install -y -qq git ca-certificates
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$PWD" && tests/run --all
        env:
          TRAER_STRICT: "ON"

  macos:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v4
      - run: brew install glm highway doctest sfml cli11 libepoxy pkgconf
      - run: tests/run -E consumer
      - run: demos/run --list

  msvc:
    runs-on: windows-latest
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: vcpkg install glm highway doctest sfml cli11 libepoxy tinyobjloader "imgui[opengl2-binding]"
      - run: >
          cmake -S . -B build
          "-DCMAKE_TOOLCHAIN_FILE=$VCPKG_INSTALLATION_ROOT/scripts/buildsystems/vcpkg.cmake"
      - run: cmake --build build --config Release -j
      - run: ctest --test-dir build -C Release --output-on-failure
      - run: build/demos/Release/traer_demos.exe --list
