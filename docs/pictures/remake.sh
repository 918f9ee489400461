#!/usr/bin/env bash
# Remakes the pictures in this folder by running the app in xterm, on its
# built-in samples. Name some pictures to remake only those.
#
# On Debian: apt-get install xvfb xauth xterm x11-apps xdotool netpbm gifsicle fonts-dejavu-core
set -euo pipefail
script=$(realpath "$0")
cd "$(dirname "$script")"

for program in go xvfb-run xterm xwd xdotool xwdtopnm pnmtopng gifsicle; do
	command -v "$program" >/dev/null || { echo "$0 needs $program" >&2; exit 1; }
done
if [[ -z ${CHESSLAB_OWN_DISPLAY:-} ]]; then # -r: on a busy machine a key would repeat
	CHESSLAB_OWN_DISPLAY=1 exec xvfb-run --auto-servernum --server-args='-r -screen 0 1600x1200x24' "$script" "$@"
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
go build -o "$scratch/chesslab" ../../cmd/chesslab

# The command behind each picture.
declare -A commands=(
	[crosstable.png]=crosstable [simulation.png]=simulate [pieces.png]=pieces [endgames.png]=endgame
	[ending.gif]=endgame
)

photograph() { xwd -silent -name chesslab | xwdtopnm -quiet; }

# film steps along the best line, and makes a frame of each position.
film() {
	xdotool search --name chesslab mousemove --window %1 2 2 # the keys go where the pointer is
	for frame in {10..24}; do
		photograph | pamdepth -quiet 255 >"$scratch/frame$frame.ppm"
		xdotool key space
		sleep 2
	done
	# With one palette, only what changes from frame to frame is stored.
	pnmcat -quiet -tb "$scratch"/frame*.ppm | pnmcolormap -quiet 255 >"$scratch/palette"
	for frame in "$scratch"/frame*.ppm; do
		pnmremap -quiet -nofloyd -mapfile="$scratch/palette" "$frame" | pamtogif -quiet >"$frame.gif"
	done
	gifsicle --no-warnings --optimize=3 --loopcount --delay 110 "$scratch"/frame*.gif
}

remake() {
	# An empty home keeps the user's settings and solved tables out of the picture.
	env -i DISPLAY="$DISPLAY" XAUTHORITY="$XAUTHORITY" PATH="$PATH" HOME="$(mktemp -d -p "$scratch")" LANG=C.UTF-8 \
		xterm -name chesslab -tn xterm-256color -geometry 120x40 -fa 'DejaVu Sans Mono' -fs 12 -b 10 -bw 0 \
		-bg '#15171c' -fg '#dcdfe6' -xrm '*forceBoxChars: true' -T chesslab \
		-e env COLORTERM=truecolor "$scratch/chesslab" "${commands[$1]}" &
	local xterm=$!
	sleep "${SETTLE_SECONDS:-9}"
	case $1 in
	*.gif) film ;;
	*) photograph | pnmtopng -quiet -compression 9 ;;
	esac >"$scratch/$1"
	kill "$xterm"
	wait "$xterm" || true
	mv "$scratch/$1" .
	echo "$1"
}

(($# > 0)) || set -- "${!commands[@]}"
for name; do
	[[ -v commands[$name] ]] || { echo "the pictures are: ${!commands[*]}" >&2; exit 2; }
	remake "$name"
done
