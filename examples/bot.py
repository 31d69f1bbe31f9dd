"""A 2048 bot for any board, over the protocol of docs/protocol.md.

    slide2048 compare --bot "exec:python3 examples/bot.py" --bot corner
"""
import sys


def can_slide(lines):
    """Whether a tile can move toward the start of its line."""
    return any(b and a in (0, b) for line in lines for a, b in zip(line, line[1:]))


def choose(position):
    rows = [[int(digit, 36) for digit in row] for row in position.split("/")]
    columns = list(zip(*rows))
    lines = {
        "down": [column[::-1] for column in columns],
        "left": rows,
        "right": [row[::-1] for row in rows],
        "up": columns,
    }
    return next((move for move in lines if can_slide(lines[move])), "none")


for line in sys.stdin:
    request, *arguments = line.split()
    if request == "quit":
        break
    elif request == "hello":
        answer = "hello 1 example"
    elif request == "new":
        answer = "ok"
    elif request == "move":
        answer = choose(arguments[0])
    else:
        answer = "error unknown request"
    print(answer, flush=True)
