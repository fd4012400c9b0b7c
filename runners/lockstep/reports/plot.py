"""A differing series as inline SVG: both series above, and their distance in ULPs below.

Matplotlib is given numbers only. Names stay in the HTML, where `$` means nothing.
"""

import io
import math
import re

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from lockstep.reports.series import Drift, Reals

MAX_POINTS = 600
_FEW_POINTS = 40
_LINEAR_ULPS = 20
# Stand-ins for the page's CSS variables, so that one drawing serves light and dark.
_COLOURS = {
    name: f"#00000{number}"
    for number, name in enumerate(("muted", "line", "expected", "got", "bad"), start=1)
}
_STYLE = {
    "svg.fonttype": "none",
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": _COLOURS["line"],
    "axes.grid": True,
    "axes.grid.axis": "y",
    "axes.formatter.useoffset": False,
    "axes.formatter.limits": (-5, 7),
    "axes.titlelocation": "left",
    "axes.titlesize": 9,
    "grid.color": _COLOURS["line"],
    "grid.linewidth": 0.5,
    "text.color": _COLOURS["muted"],
    "xtick.color": _COLOURS["muted"],
    "ytick.color": _COLOURS["muted"],
    "ytick.left": False,
}


def svg(drift: Drift, key: str) -> str:
    """`key` keeps this drawing's ids apart from those of the page's other drawings."""
    with matplotlib.style.context(["default", _STYLE, {"svg.hashsalt": key}]):
        figure = Figure(figsize=(4.6, 3.5))
        values, distances = figure.subplots(2, sharex=True)
        figure.subplots_adjust(left=0.14, right=0.96, top=0.93, bottom=0.07, hspace=0.32)
        _draw_values(values, drift)
        _draw_distances(distances, drift)
        _mark_first_difference(values, distances, drift)
        drawing = io.StringIO()
        no_metadata = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        figure.savefig(drawing, format="svg", transparent=True, metadata=no_metadata)
    return _inline(drawing.getvalue())


def _draw_values(axes: Axes, drift: Drift) -> None:
    expected, actual = (np.where(np.isfinite(v), v, np.nan) for v in (drift.expected, drift.actual))
    largest = _largest(np.concatenate((expected, actual)))
    # Matplotlib overflows near the ends of the range, and so would one factor of 10**324.
    power = math.floor(math.log10(largest)) if largest and not 1e-3 <= largest < 1e5 else 0
    for reals, name, width in ((expected, "expected", 3.5), (actual, "got", 1.3)):
        scaled = reals / 10.0 ** (power // 2) / 10.0 ** (power - power // 2)
        _line(axes, scaled, drift.series.start, name, width)
    axes.set_title(f"value, in units of 1e{power}" if power else "value")
    axes.yaxis.set_major_locator(MaxNLocator(4))


def _draw_distances(axes: Axes, drift: Drift) -> None:
    ulps, start = drift.ulps, drift.series.start
    logarithmic = _largest(ulps) > _LINEAR_ULPS
    # On this scale the first ULP still shows beside a later 10**15 of them.
    heights = np.sign(ulps) * (1 + np.log10(np.fmax(np.abs(ulps), 1))) if logarithmic else ulps
    _line(axes, heights, start, "got", 1.3)
    gaps = np.flatnonzero(np.isnan(ulps))
    stretch = max(len(ulps) // _FEW_POINTS, 1)
    gaps = gaps[np.unique(gaps // stretch, return_index=True)[1]]
    axes.plot(gaps + start, np.zeros(len(gaps)), "x", color=_COLOURS["bad"], markersize=5)
    low, high = np.nanmin(heights, initial=0), np.nanmax(heights, initial=0)
    margin = max((high - low) / 10, 0.3) if high > low else 1.2
    axes.set_ylim(low - margin, high + margin)
    axes.yaxis.set_major_locator(MaxNLocator(4, integer=True))
    if logarithmic:
        axes.yaxis.set_major_formatter(_power_of_ten)
    axes.set_title("got − expected, in ULPs" + " (log scale)" * logarithmic)


def _power_of_ten(height: float, _position: float) -> str:
    power = round(abs(height)) - 1
    return "−" * int(height < 0) + ("0" if power < 0 else f"1e{power}" if power else "1")


def _mark_first_difference(values: Axes, distances: Axes, drift: Drift) -> None:
    start, first = drift.series.start, drift.series.first_difference
    span = max(len(drift.expected), len(drift.actual), 2) - 1
    distances.set_xlim(start - span / 30, start + span + span / 30)
    distances.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    values.tick_params(bottom=False)
    for axes, gid in ((values, None), (distances, "first-difference")):
        axes.axvline(first, color=_COLOURS["bad"], linewidth=1, linestyle="--", gid=gid)
    values.set_title(f"first difference: {first}", loc="right", color=_COLOURS["bad"])


def _largest(reals: Reals) -> float:
    return float(np.nanmax(np.abs(reals), initial=0))


def _line(axes: Axes, heights: Reals, start: int, colour: str, width: float) -> None:
    places = np.arange(len(heights))
    marker = "o" if len(heights) <= _FEW_POINTS else ""
    if len(heights) > MAX_POINTS:  # each stretch keeps its extremes, so that no spike is lost
        edges = np.linspace(0, len(heights), MAX_POINTS // 2, endpoint=False).astype(int)
        extremes = np.fmin.reduceat(heights, edges), np.fmax.reduceat(heights, edges)
        places, heights = edges.repeat(2), np.column_stack(extremes).ravel()
    axes.plot(
        places + start,
        heights,
        color=_COLOURS[colour],
        linewidth=width,
        marker=marker,
        markersize=width + 1.5,
    )


def _inline(document: str) -> str:
    drawing = document[document.index("<svg") :]
    drawing = re.sub(r' xmlns(:xlink)?="[^"]*"', "", drawing).replace('<g id="', '<g class="')
    for name, colour in _COLOURS.items():
        drawing = drawing.replace(f": {colour}", f": var(--{name})")
    return drawing
