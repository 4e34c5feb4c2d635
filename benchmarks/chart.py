"""The chart of the headline ratios: on a logarithmic scale, each bar starts at the peer's 1."""

from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import LogLocator, NullLocator

from benchmarks.report import Headline

TITLES = {False: "Times as fast as the peer", True: "Times as good as the peer"}
BAR, MISSED, FAINT = "#3b75af", "#e1812c", "#666666"
TARGET = {"marker": "|", "markersize": 20, "markeredgewidth": 2.5, "color": "black", "ls": ""}
ROW_INCHES = 0.42


def draw_chart(headlines: list[Headline], path: Path) -> None:
    panels = {
        title: bars
        for quality, title in TITLES.items()
        if (bars := [each for each in headlines if each.quality == quality])
    }
    height = ROW_INCHES * len(headlines) + 0.7 * len(panels) + 0.3
    figure = Figure(figsize=(9, height), layout="constrained")
    rows = list(map(len, panels.values()))
    column = figure.subplots(len(panels), height_ratios=rows, squeeze=False)[:, 0]
    for axes, (title, bars) in zip(column, panels.items(), strict=True):
        _draw_axes(axes, title, bars)
        for row, bar in enumerate(bars):
            _draw_bar(axes, row, bar)
    legend = [Line2D([], [], label="Target", **TARGET | {"markersize": 12})]
    if any(map(_misses, headlines)):
        legend.append(Patch(color=MISSED, label="Short of its target"))
    figure.legend(handles=legend, loc="outside lower right", ncols=2, frameon=False)
    figure.savefig(path, dpi=110)


def _draw_axes(axes: Axes, title: str, bars: list[Headline]) -> None:
    ends = [1, *(bar.ratio for bar in bars), *(bar.target for bar in bars if bar.target)]
    axes.set_title(title, loc="left", fontweight="bold")
    axes.set(xscale="log", xlim=(min(ends) / 1.1, max(ends) * 1.1))
    axes.set(yticks=[], ylim=(len(bars) - 0.5, -0.5))
    axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    axes.xaxis.set_major_formatter("{x:g}×")
    axes.xaxis.set_minor_locator(NullLocator())
    axes.axvline(1, color=FAINT, linewidth=1)
    axes.grid(axis="x", alpha=0.3)
    axes.set_axisbelow(True)
    axes.spines[["left", "top", "right"]].set_visible(False)


def _draw_bar(axes: Axes, row: int, bar: Headline) -> None:
    def write(text: str, side: int, points: tuple[int, int], **style: object) -> None:
        place = {"xycoords": axes.get_yaxis_transform(), "textcoords": "offset points"}
        axes.annotate(text, (side, row), points, va="center", **place, **style)

    axes.barh(row, bar.ratio - 1, left=1, height=0.55, color=MISSED if _misses(bar) else BAR)
    if bar.target:
        axes.plot(bar.target, row, **TARGET)
    write(bar.label, 0, (-6, 5), ha="right")
    write(f"beside {bar.peer}", 0, (-6, -6), ha="right", color=FAINT, fontsize=8)
    decimals = 2 if bar.ratio < 2 else 1 if bar.ratio < 20 else 0
    write(f"{bar.ratio:.{decimals}f}×", 1, (6, 0), fontweight="bold")


def _misses(bar: Headline) -> bool:
    return bar.target is not None and bar.ratio < bar.target
