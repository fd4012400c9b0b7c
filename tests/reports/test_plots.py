import math
import re
import sys

import matplotlib
import numpy as np
import pytest

from lockstep.reports import html, render
from lockstep.reports.plot import svg
from lockstep.reports.series import Drift
from reports.samples import failure, one_ulp_off, report_of, series

pytestmark = pytest.mark.filterwarnings("error")
NAN, INF, HUGE = math.nan, math.inf, sys.float_info.max


def drift_line(drawing):
    """The points of the lower panel's line. In SVG, y grows downwards."""
    path = re.findall(r'<path d="([^"]*)"[^>]*stroke: var\(--got\)', drawing)[-1]
    return [(float(x), float(y)) for x, y in re.findall(r"[ML] (\S+) (\S+)", path)]


def test_drift_is_signed_and_counted_in_ulps():
    up, down = math.nextafter(1, 2), math.nextafter(-1, -2)
    drift = Drift(series([1, 1, -1, NAN, INF, 1], [1, up, down, NAN, INF, NAN, 7]))
    np.testing.assert_array_equal(drift.ulps, [0, 1, -1, 0, 0, NAN])
    assert drift.caption() == (
        "First difference at epoch 2. 3 of 6 differ. "
        "× marks the 1 where one side is NaN or infinite. Got 7 elements, not 6."
    )


def test_one_ulp_in_100_000_elements_shows_at_the_mark_in_a_small_drawing():
    drawing = svg(Drift(one_ulp_off(100_000, 61_234)), "key")
    points = drift_line(drawing)
    x, top = min(points, key=lambda point: point[1])
    mark = re.search(r'class="first-difference">\s*<path d="M (\S+)', drawing)
    assert points[0][1] - top > 30
    assert abs(float(mark[1]) - x) < 1.5
    assert "first difference: 61235" in drawing
    assert len(drawing) < 50_000


@pytest.mark.parametrize(
    ("expected", "actual"),
    [
        ([1, 2, 3], [NAN, NAN, NAN]),
        ([NAN, INF], [INF, -INF]),
        ([1, 2, 3], []),
        ([1, 2], [1, 2, 3, 4]),
        ([0.0, 0.0], [0.0, -0.0]),
        ([HUGE, -HUGE], [-HUGE, HUGE]),
        ([5e-324, 0], [5e-324, 5e-324]),
        ([1.0] * 2000, [1.0] * 700 + [NAN] * 700),
    ],
)
def test_awkward_series_are_drawn(expected, actual):
    plotted = series(expected, actual)
    drawing = svg(Drift(plotted), "key")
    assert f"first difference: {plotted.first_difference}" in drawing
    assert not re.search(r"\b(nan|inf)\b", drawing)


def test_a_users_matplotlib_settings_change_nothing():
    drift = Drift(one_ulp_off(10, 3))
    with matplotlib.rc_context({"text.usetex": True, "lines.linestyle": ":"}):
        styled = svg(drift, "key")
    assert styled == svg(drift, "key")


def test_plots_share_no_id_and_their_number_is_bounded(monkeypatch):
    monkeypatch.setattr(html, "MAX_PLOTS", 2)
    page = render(report_of(failure(series=(one_ulp_off(10, 3),) * 3)), "html")
    ids = re.findall(r' id="([^"]*)"', page)
    assert len(ids) == len(set(ids))
    assert page.count("<svg") == 2
    assert "w is not plotted" in page
