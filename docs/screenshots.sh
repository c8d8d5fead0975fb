#!/usr/bin/env bash
# Takes the manual's pictures from the real editor: docs/screenshots.sh PATH/TO/barrow
# Needs Xvfb, openbox, xdotool and ImageMagick.
set -euo pipefail
declare -r barrow=$(realpath "$1") images=$(realpath "$(dirname "$0")")/images home=$(mktemp -d)

if [ -z "${ON_OWN_SCREEN:-}" ]; then
    rmdir "$home"
    ON_OWN_SCREEN=1 exec xvfb-run -a -s "-screen 0 1600x1000x24" bash "$0" "$barrow"
fi
trap 'kill $(jobs -p); rm -rf "$home"' EXIT
mkdir -p "$images"
cd "$home"
"$barrow" new keep --template keep
openbox &
env -u XDG_CONFIG_HOME -u XDG_DATA_HOME HOME="$home" "$barrow" keep &
declare -ri window=$(xdotool search --sync --onlyvisible --name "The Keep")
sleep 5

press() { xdotool key --delay 400 "$@" sleep 2; }
walk() { for key; do xdotool key "$key" sleep 0.7; done; }
open() { press ctrl+p; xdotool type "$1"; press Return; }
shoot() {
    xdotool mousemove 0 0 sleep 3
    # Without the status bar, which names the temporary folder.
    import -window "$window" -crop 1500x893+0+0 +repage -strip "$images/$1.png"
}

shoot editor
open "crypt pipeline"
press Up Up Up Up
shoot pipeline
press e
shoot seeds
open "tileset keep"
press 2
shoot rules
open "trigger graph village"
shoot triggers
open "animation graph figure"
shoot animation
open "puzzle vault"
shoot puzzle
press ctrl+j
shoot proof
press F5
walk Up Up Up Up Up Up Up e Up Up Up Up Up Up
open "why door portcullis"
shoot debugger
