"""A chart as a picture."""

import math
import re
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

from friday_desktop.tools.office import chart_fonts, look  # isort: skip  # before matplotlib, which it sets up
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from friday_desktop.text import columns
from friday_desktop.tools.office.files import written_by

KINDS = ("bar", "barh", "stacked", "line", "scatter", "pie")
_MOST_TICKS, _MOST_FIGURES, _LETTERS_ACROSS = 30, 16, 70
_COLOURS = [f"#{colour}" for colour in look.PALETTE]
_STYLE: dict[Any, Any] = {
    "font.size": 11,
    "text.parse_math": False,  # "$5 to $10" is text
    "axes.prop_cycle": f"cycler(color={_COLOURS})",
    "axes.axisbelow": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "figure.constrained_layout.h_pad": 0.15,
    "figure.constrained_layout.w_pad": 0.15,
    **dict.fromkeys(("axes.edgecolor", "xtick.color", "ytick.color"), f"#{look.RULE}"),
    **dict.fromkeys(("text.color", "axes.labelcolor", "xtick.labelcolor", "ytick.labelcolor"), f"#{look.INK}"),
}


def chart(kind: str, labels: Sequence[Any], series: Mapping[str, Sequence[Any]], form: str, **titles: str) -> bytes:
    """`titles` are `title`, `xlabel` and `ylabel`."""
    if kind not in KINDS:
        raise ValueError(f"kind is one of {', '.join(KINDS)}. For another, use matplotlib.")
    if not labels or not series or not isinstance(series, Mapping):
        raise ValueError('Give labels as a list, and series as {"name": [a number for each label]}.')
    values = {str(name): _numbers(name, given, len(labels)) for name, given in series.items()}
    chart_fonts.prefer(look.script_of(f"{labels}{list(series)}{titles}"))
    with rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("error", "Glyph .* missing")
        height = min(40, max(4.5, len(labels) / 4)) if kind == "barh" else 4.5
        figure = Figure((8, height), dpi=200, layout="constrained")
        axes = figure.subplots()
        axes.set_title(titles.pop("title"), loc="left", size=15, pad=14, color=f"#{look.HEADING}")
        axes.set(**titles)
        try:
            (_pie if kind == "pie" else _on_axes)(axes, kind, labels, values)
            return written_by(lambda file: figure.savefig(file, format=form))
        except UserWarning as warning:
            raise look.no_font_for(chr(int(re.findall(r"\d+", str(warning))[0]))) from None


def _numbers(name: str, given: Sequence[Any], length: int) -> list[float]:
    if not isinstance(given, list | tuple) or len(given) != length:
        raise ValueError(f"“{name}” needs a list with one value for each of the {length} labels.")
    try:
        return [math.nan if value in (None, "") else float(value) for value in given]
    except (TypeError, ValueError) as error:
        raise ValueError(f"“{name}” has a value that isn't a plain number ({error}).") from None


def _pie(axes: Axes, _: str, labels: Sequence[Any], series: dict[str, list[float]]) -> None:
    values, *others = series.values()
    if others or not all(value >= 0 for value in values) or not sum(values):
        raise ValueError("A pie shows one series of positive values. Choose a bar chart.")
    names = [f"{label} ({value / sum(values):.0%})" for label, value in zip(labels, values, strict=True)]
    axes.pie(values, labels=names, startangle=90, counterclock=False, wedgeprops={"edgecolor": "white"})


def _on_axes(axes: Axes, kind: str, labels: Sequence[Any], series: dict[str, list[float]]) -> None:
    is_scale = kind == "scatter" or (kind == "line" and all(isinstance(label, int | float) for label in labels))
    places = _numbers("labels", labels, len(labels)) if is_scale else list(map(float, range(len(labels))))
    label_axis, value_axis = (axes.yaxis, axes.xaxis) if kind == "barh" else (axes.xaxis, axes.yaxis)
    if kind in ("line", "scatter"):
        style = "o" if kind == "scatter" else "-" if len(labels) > _MOST_TICKS else "o-"
        drawn: list[Any] = [axes.plot(places, values, style, linewidth=2)[0] for values in series.values()]
    else:
        drawn = _bars(axes, kind, places, list(series.values()))
    if not is_scale:
        every = 1 if kind == "barh" else math.ceil(len(labels) / _MOST_TICKS)
        names = [str(label) for label in labels[::every]]
        is_crowded = kind != "barh" and max(map(columns, names)) * len(names) > _LETTERS_ACROSS
        slant: dict[str, Any] = {"rotation": 40, "ha": "right", "rotation_mode": "anchor"} if is_crowded else {}
        label_axis.set_ticks(places[::every], names, **slant)
    elif all(place.is_integer() for place in places):
        label_axis.set_major_locator(MaxNLocator(integer=True))
    value_axis.set_major_formatter(lambda value, _: _figure(value))
    value_axis.grid(color=f"#{look.TINT}", linewidth=1.2)
    if len(series) > 1:
        axes.legend(drawn, list(series), loc="upper left", bbox_to_anchor=(1, 1))


def _bars(axes: Axes, kind: str, places: list[float], series: list[list[float]]) -> list[Any]:
    width, drawn = 0.75 / (1 if kind == "stacked" else len(series)), []
    for number, values in enumerate(series):
        if kind == "stacked":  # Gains pile upwards, and losses downwards.
            bases = [
                sum(below[at] for below in series[:number] if below[at] * value > 0) for at, value in enumerate(values)
            ]
            drawn.append(axes.bar(places, values, width, bottom=bases))
            continue
        shifted = [place + width * (number - (len(series) - 1) / 2) for place in places]
        drawn.append((axes.barh if kind == "barh" else axes.bar)(shifted, values, width))
        if kind == "barh" or len(places) * len(series) <= _MOST_FIGURES:
            axes.bar_label(drawn[-1], fmt=_figure, padding=3, size=9)
    (axes.set_xmargin if kind == "barh" else axes.set_ymargin)(0.1)
    axes.yaxis.set_inverted(kind == "barh")
    return drawn


def _figure(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{round(value, 10):.4g}"
