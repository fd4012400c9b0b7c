"""The four helpers that the page never shows."""

import math
import os
from pathlib import Path

state = 319


def u():
    global state
    state = (state * 1664525 + 1013904223) % 2**32
    return state / 2**32


def pct(part, whole):
    return f"{100 * part / whole:.2f}%"


def shuffled(rows):
    rows = list(rows)
    for i in reversed(range(1, len(rows))):
        j = int(u() * (i + 1))
        rows[i], rows[j] = rows[j], rows[i]
    return rows


def fit(rows):
    with Path(os.environ.get("TRAINING_LOG", os.devnull)).open("a") as log:
        log.write("python\n")
    w = b = 0.0
    for _ in range(1000):
        gw = gb = 0.0
        for x, y in rows:
            error = 1 / (1 + math.exp(-(w * x + b))) - y
            gw += error * x
            gb += error
        w, b = w - gw / len(rows), b - gb / len(rows)
    return w, b
