#!/usr/bin/env bash
# Tries demos/run as a user would: with no display, then in a real window driven by xdotool.
set -euo pipefail
run=$(cd "$(dirname "$0")/../.." && pwd)/demos/run
app=${run%/demos/run}/build/demos/demos/traer_demos

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# Waits up to 30 s for a command to succeed.
await() {
    for _ in $(seq 300); do
        if "$@"; then return; fi
        sleep 0.1
    done
    fail "gave up waiting for: $*"
}

titled() { xdotool search --name "$1" >/dev/null; }

# Takes screenshot N of the chains with the P key, and waits until it is whole.
shoot() {
    xdotool key p
    await grep -q "chains-$1.png" log.txt
}

in_window() {
    "$run" >log.txt &
    await titled 'traer: cloth'
    xdotool search --name 'traer: cloth' windowmove --sync %1 0 0
    xdotool mousemove 700 400 key n
    await titled 'traer: chains'
    xdotool key space
    await titled ', paused'
    xdotool key r
    shoot 1
    shoot 2
    cmp -s chains-1.png chains-2.png || fail "a paused scene moved"
    xdotool key period
    shoot 3
    ! cmp -s chains-1.png chains-3.png || fail "a single step moved nothing"
    xdotool key comma
    shoot 4
    cmp -s chains-1.png chains-4.png || fail "a frame back did not undo a frame on"
    xdotool key period period period mousemove 290 706 click 1
    shoot 5
    cmp -s chains-1.png chains-5.png || fail "the timeline did not rewind to the start"
    xdotool key period r
    shoot 6
    cmp -s chains-1.png chains-6.png || fail "reset did not go back to the start"
    xdotool key e
    await grep -q "chains-1.obj and .svg" log.txt
    rsvg-convert chains-1.svg >/dev/null || fail "E wrote no drawing"
    xdotool key s
    await titled SemiImplicitEuler
    xdotool key Escape
    wait $! || fail "the app did not exit cleanly"
}

if [ "${1:-}" = --in-window ]; then
    in_window
    exit
fi

unset DISPLAY
self=$(cd "$(dirname "$0")" && pwd)/app.sh
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

[[ $("$run") == "Wrote $(pwd -P)/traer-demo.png" && -s traer-demo.png ]] || fail "no picture"
[[ $("$run" --help) == *--screenshot* ]] || fail "--help"
for refusal in 'cloht:chains' '--frame:--frames N' '--frames:missing' '--frames -1:not in range' '--frames 3x:3x' \
    '--frames 99999999999:1000000' '--screenshot a.gif:ending in .png' '--record --list:takes a folder' 'cloth water:not expected: water'; do
    read -r -a words <<<"${refusal%%:*}"
    ! "$app" "${words[@]}" 2>error.txt || fail "${words[*]} was accepted"
    grep -q -- "${refusal#*:}" error.txt || fail "${words[*]} gave: $(<error.txt)"
done
! "$run" cloht 2>/dev/null || fail "demos/run accepted a wrong scene"
! timeout 60 "$run" --frames 1000000 --screenshot missing/a.png 2>error.txt || fail "a picture that was not written"
grep -q 'cannot write missing/a.png' error.txt || fail "a bad path was not refused before the run"
echo old >kept.png
# Past this many kilobytes a write fails, as on a full disk.
! (trap '' XFSZ && ulimit -f 100 && xvfb-run -a -s "-noreset -screen 0 1400x800x24" "$app" ink --frames 1 --screenshot kept.png 2>error.txt) ||
    fail "a picture that was cut short"
[[ $(<kept.png) == old && $(<error.txt) == *"have room"* && ! -e kept.png.part.png ]] || fail "a full disk did harm"

# The same cells on the GPU and on the CPU, which it takes when OpenGL is too old.
TRAER_GPU_COLUMNS=240 "$run" ink --frames 20 --screenshot gpu.png >/dev/null 2>&1
MESA_GL_VERSION_OVERRIDE=2.1 "$run" ink --frames 20 --screenshot cpu.png >/dev/null 2>&1
! cmp -s gpu.png cpu.png || fail "ink did not run on the GPU"
# Between cells the GPU blends inks and the CPU colours. As light falls off exponentially, the first can
# only be darker, and only at edges.
mogrify -chop 0x40 gpu.png cpu.png
composite -compose lighten gpu.png cpu.png lighter.png
compare -metric AE -fuzz 2% lighter.png cpu.png null: 2>error.txt || fail "ink is lighter on the GPU, in $(<error.txt) pixels"
[[ $(compare -metric MAE gpu.png cpu.png null: 2>&1) == *"(0.00"* ]] || fail "ink is over 1% darker on the GPU"

"$run" water --frames 90 --screenshot a.png >/dev/null 2>&1
"$run" water --frames 90 --screenshot b.png >/dev/null 2>&1
"$run" water --frames 91 --screenshot c.png >/dev/null 2>&1
cmp -s a.png b.png || fail "--frames is not repeatable"
! cmp -s a.png c.png || fail "the scene does not move"

"$run" billiards --frames 3 --record film --screenshot last.png >/dev/null 2>progress.txt
cmp -s film/frame-0000003.png last.png || fail "--record did not end on the last frame"
grep -q '#] 3/3' progress.txt || fail "--record showed no progress"
! "$run" --record film 2>/dev/null || fail "--record wrote over frames"

"$run" flag --frames 3 --export frames >/dev/null 2>progress.txt
grep -q '#] 3/3' progress.txt || fail "--export showed no progress"
! cmp -s frames/frame-000000{2,3}.svg || fail "--export wrote one frame twice"
"$run" --model frames/frame-0000003.obj --frames 1 --screenshot flag.png >/dev/null 2>&1 || fail "an exported mesh is no model"
! "$run" --export frames 2>/dev/null || fail "--export wrote over frames"

# A pyramid, and the same as other programs save it.
printf 'v -1 0 -1\nv 1 0 -1\nv 1 0 1\nv -1 0 1\nv 0 2 0\n' >points.obj
printf 'f 1 2 5\nf 2 3 5\nf 3 4 5\nf 4 1 5\nf 1 2 4\nf 2 3 4\n' | cat points.obj - >clean.obj
printf 'mtllib none.mtl\nvt 0 0\nf -5 -4 -1\nf 2/1 3/1 5/1\nf -3 -2 -1\nf 4 1 5 # back\nf 1 2 \\\n3 4' |
    cat <(printf '\xef\xbb\xbf') points.obj - | sed 's/$/\r/' >untidy.obj
for model in clean untidy; do "$run" --model $model.obj --frames 45 --screenshot $model.png >/dev/null 2>&1; done
"$run" drape --frames 45 --screenshot knot.png >/dev/null 2>&1
compare -metric AE -fuzz 2% clean.png untidy.png null: 2>error.txt || fail "an untidy model differs in $(<error.txt) pixels"
! cmp -s clean.png knot.png || fail "--model was passed over"
: >empty.obj
echo 'f 1 2 9' | cat points.obj - >broken.obj
sed 's/v 0 2 0/v 0 nan 0/' clean.obj >nan.obj
sed 's/v 0 2 0/v 0 2,5 0/' clean.obj >comma.obj
head -c -3 clean.obj >corner.obj
head -c "$(($(grep -b '^f' frames/frame-0000003.obj | sed -n '40s/:.*//p') - 2))" frames/frame-0000003.obj >cut.obj
sed '$d' cut.obj >lines.obj
for refusal in 'missing:No such file' 'empty:is empty' 'points:no faces' 'broken:names a vertex' 'nan:line 5: "nan"' \
    'comma:line 5: "2,5"' 'corner:line 11: .*cut short' 'cut:cut short' 'lines:cut short'; do
    ! "$run" --model "${refusal%%:*}.obj" 2>error.txt || fail "${refusal%%:*}.obj was accepted"
    grep -q "${refusal%%:*}.obj: .*${refusal#*:}" error.txt || fail "${refusal%%:*}.obj gave: $(<error.txt)"
done

# By default the server resets whenever xdotool leaves, and turns the app away meanwhile.
xvfb-run -a -s "-noreset -screen 0 1400x800x24" "$self" --in-window
echo "The demo app works."
