#!/usr/bin/env python3
"""Times a key to its sound, through each player that `help sound` names and through `mpv -`.

Usage: benches/sound.py BINARY. It needs OpenSSH, PulseAudio and the players.
"""

import array
import os
import shlex
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen

BASELINE = "mpv -"
ROUNDS = 7
PATIENCE = 10.0
LOUD = 200
# To Settings, down to the music's volume, and down to 0.
SILENCE_MUSIC = "hh\rjjjjjjhhhhh"
RECORD = "parec -d null.monitor --format=s16le --channels=1 --rate=8000 --latency-msec=5"


@contextmanager
def running(command: str, output: int = DEVNULL) -> Iterator[Popen[bytes]]:
    process = Popen(
        command, shell=True, stdin=PIPE, stdout=output, stderr=DEVNULL, bufsize=0, start_new_session=True
    )
    try:
        yield process
    finally:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def type_slowly(session: Popen[bytes], keys: str) -> None:
    assert session.stdin
    for key in keys:
        time.sleep(0.3)
        session.stdin.write(key.encode())


def hears_sound(recorder: Popen[bytes], seconds: float) -> bool:
    assert recorder.stdout
    until = time.monotonic() + seconds
    while time.monotonic() < until:
        samples = array.array("h", recorder.stdout.read(4096))
        if max(map(abs, samples)) > LOUD:
            return True
    return False


def delay(game: Popen[bytes], recorder: Popen[bytes]) -> float:
    assert game.stdin
    while hears_sound(recorder, 1.0):
        pass
    start = time.monotonic()
    game.stdin.write(b"f")
    if not hears_sound(recorder, PATIENCE):
        sys.exit("a flag made no sound")
    return time.monotonic() - start


def time_player(ssh: str, game: Popen[bytes], player: str) -> None:
    with running(RECORD, PIPE) as recorder, running(f"{ssh} sound | {player}"):
        settled = time.monotonic() + 6
        while time.monotonic() < settled:
            hears_sound(recorder, 0.1)
        delays = [delay(game, recorder) for _ in range(ROUNDS)]
    print(f"median {statistics.median(delays):.2f} s, worst {max(delays):.2f} s: {player}", flush=True)


def time_all(port: str) -> None:
    options = "-F none -i key -o StrictHostKeyChecking=no -o UserKnownHostsFile=known"
    ssh = f"ssh {options} -p {port} play@127.0.0.1"
    terminal = "TERM=xterm " + ssh.replace("ssh", "ssh -tt", 1)
    with running(terminal) as lobby:
        time.sleep(1)
        type_slowly(lobby, SILENCE_MUSIC + "\x03")
        lobby.wait(PATIENCE)
    advice = subprocess.check_output(f"{ssh} help sound", shell=True, text=True)
    players = [line.removeprefix("| ") for line in advice.splitlines() if line.startswith("| ")]
    with running(f"{terminal} expert") as game:
        for player in [*players, BASELINE]:
            time_player(ssh, game, player)


def main() -> None:
    binary = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ.update(HOME=folder, XDG_RUNTIME_DIR=folder)
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", "key"], check=True)
        modules = "-L module-native-protocol-unix -L 'module-null-sink norewinds=1'"
        with (
            running(f"pulseaudio -n --exit-idle-time=-1 {modules}"),
            running(f"{shlex.quote(str(binary))} --listen 127.0.0.1:0", PIPE) as server,
        ):
            assert server.stdout
            listening = next(line for line in server.stdout if line.startswith(b"Listening on"))
            time_all(listening.decode().strip().rpartition(":")[2])


main()
