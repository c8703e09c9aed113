#!/usr/bin/env bash
# Takes the README's pictures of a fresh arcade in a real xterm: docs/pictures.sh BINARY
# It needs Debian's xterm, xvfb, xdotool, imagemagick, fonts-dejavu-core and openssh-client.
set -euo pipefail
binary=$(realpath "$1")
docs=$(realpath "$(dirname "$0")")
scratch=$(mktemp -d)
started=()
trap 'kill "${started[@]}" 2>/dev/null; wait; rm -rf "$scratch"' EXIT
cd "$scratch"

"$binary" --listen 127.0.0.1:0 --public-address arcade.example.org:22 >greeting 2>log &
started+=($!)
Xvfb -displayfd 1 -screen 0 1920x1200x24 >display 2>/dev/null &
started+=($!)
timeout 20 sh -c 'until grep -q "Host key" greeting && [ -s display ]; do sleep 0.1; done'
DISPLAY=":$(cat display)"
export DISPLAY LANG=C.UTF-8
ssh-keygen -q -t ed25519 -N '' -f key
port=$(sed -n 's/^Listening on .*://p' greeting)
arcade=(ssh -F none -i key -o StrictHostKeyChecking=no -o UserKnownHostsFile=known -o LogLevel=ERROR -p "$port")
"${arcade[@]}" play@127.0.0.1 name you >/dev/null

# picture FILE SIZE COMMAND KEY...
picture() {
  xterm -fa 'DejaVu Sans Mono' -fs 11 -geometry "$2+0+0" -b 0 -bw 0 -bg black -fg white -tn xterm-256color \
    -xrm 'XTerm*forceBoxChars: true' -e "${arcade[@]}" -t play@127.0.0.1 "$3" &
  started+=($!)
  window=$(timeout 20 xdotool search --sync --onlyvisible --class xterm)
  xdotool mousemove 1 1 sleep 2
  for key in "${@:4}"; do xdotool key "$key" sleep 0.3; done
  sleep 2
  import -window "$window" -strip "$docs/$1"
  kill $!
  wait $! || true
}

picture lobby.png 160x48 '' Right
picture game.png 160x48 'beginner --no-guess' space Tab
