#!/usr/bin/env python3
"""Plays one game of Four in a Row against the arcade's bot, through JSON text play.

    examples/four_bot.py ssh play@host

It wins if it can, blocks if it must, and otherwise keeps to the middle.
"""

import json
import subprocess
import sys

MIDDLE_FIRST: str = "4352617"
ROWS: int = 6


def completes_four(moves: str, column: str, side: int) -> bool:
    """Whether a disc of this side (0 or 1) in that column would make a line."""
    owners: dict[tuple[int, int], int] = {
        (int(played), moves[:index].count(played)): index % 2 for index, played in enumerate(moves)
    }
    x: int = int(column)
    y: int = moves.count(column)

    def run(across: int, up: int) -> int:
        length: int = 0
        while owners.get((x + across * (length + 1), y + up * (length + 1))) == side:
            length += 1
        return length

    return any(run(a, u) + run(-a, -u) >= 3 for a, u in [(1, 0), (0, 1), (1, 1), (1, -1)])


def choose(moves: str) -> str:
    free: list[str] = [column for column in MIDDLE_FIRST if moves.count(column) < ROWS]
    own: int = len(moves) % 2
    for side in (own, 1 - own):
        for column in free:
            if completes_four(moves, column, side):
                return column
    return free[0]


def main(ssh: list[str]) -> None:
    command: list[str] = [*ssh, "four", "--bot", "1", "--text", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as arcade:
        assert arcade.stdin and arcade.stdout
        for line in arcade.stdout:
            game: dict = json.loads(line)
            if game["error"]:
                sys.exit(game["error"])
            if game["status"] not in ("ready", "playing"):
                print(game["status"], game["id"], game["state"]["moves"])
                return
            if game["your_turn"]:
                print(choose(game["state"]["moves"]), file=arcade.stdin, flush=True)
    sys.exit("the arcade hung up before the game was over")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(sys.argv[1:])
