"""Plots as SVG. On a page they take its colours; alone they are black on white."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Protocol, TypeVar

from markupsafe import Markup

from reports.layout.text import one_line

WIDE, NARROW = 920, 330
_LETTER = 7.0  # a generous mean width of a letter at the plots' font size
_HEADING = 28
_LONG_TITLE = 92  # letters; more would run off a figure at the usual size
_INNER, _OUTER = 3.5, 1.2  # how thick the intervals by task and by service are
# A page overrides these by class. The series are Okabe and Ito's hues, darkened for contrast.
_COLOURS = {
    "ink": "#1b2026",
    "muted": "#59636e",
    "line": "#dde1e6",
    "series-0": "#c65300",
    "series-1": "#0072b2",
    "series-2": "#00865f",
    "series-3": "#b0548a",
    "series-4": "#8a6d00",
}
# A shape for each series too, so that colour is never the only cue.
_MARKERS = (
    "m-5.5 0a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0z",
    "m-5-5h10v10h-10z",
    "m0-7l7 7-7 7-7-7z",
    "m0-6.5l6.5 11.5h-13z",
    "m0 6.5l6.5-11.5h-13z",
)


@dataclass(frozen=True)
class Estimate:
    """A row of an interval plot. With no value, only its text is drawn."""

    group: str
    label: str
    value: float | None
    interval: tuple[float, float] | None
    text: str
    series: int = 0
    hollow: bool = False
    link: str = ""
    outer: tuple[float, float] | None = None  # the interval clustered by service


@dataclass(frozen=True)
class Shares:
    """A row of a bar grid: for each column, the bar's fill (None if undefined), text and a link."""

    group: str
    label: str
    parts: Sequence[tuple[float | None, str, str]]
    series: int = 0


class Plot(Protocol):
    @property
    def title(self) -> str: ...

    def draw(self, width: int) -> tuple[list[Markup], int]:
        """The elements, and the height that they take."""


@dataclass(frozen=True)
class IntervalPlot:
    title: str
    rows: Sequence[Estimate]
    ticks: Sequence[tuple[float, str]]  # the first and last are the ends of the axis

    def draw(self, width: int) -> tuple[list[Markup], int]:
        stacked = width < WIDE
        longest = max(9, *(len(row.label) for row in self.rows)) * _LETTER + 38
        said = max(250.0, *(len(row.text) * _LETTER for row in self.rows))
        left, right = (18.0, width - 20.0) if stacked else (min(longest, 330), width - said)
        low, high = self.ticks[0][0], self.ticks[-1][0]
        crowded = any((len(row.label) + len(row.text)) * _LETTER > width for row in self.rows)
        step = 26 if not stacked else 58 if crowded else 42

        def x(value: float) -> float:
            return left + (value - low) / (high - low) * (right - left)

        def draw_row(row: Estimate, top: int) -> Markup:
            y = top + step - 13
            parts = [area(0, top, width, step)]
            for tick, _ in self.ticks:
                reach = 7 if stacked else 13
                colour = "muted" if tick == 0 and low < 0 else "line"
                parts.append(line(x(tick), y - reach, x(tick), y + reach, colour, 1))
            if stacked:
                parts.append(text(10, top + 15, row.label, room=width - 10))
                parts.append(text(width - 2, y - 14, row.text, "muted", "end", size=12))
            else:
                parts.append(text(10, y + 4, row.label, room=left - 20))
                parts.append(text(width - 6, y + 4, row.text, "muted", "end"))
            parts += estimate(row, lambda value: (x(value), y))
            return linked(row.link, f"{row.group}, {row.label}: {row.text}", parts)

        parts, bottom = _grouped(self.rows, draw_row, 0, step, width)
        parts += (text(x(t), bottom + 16, name, "muted", "middle") for t, name in self.ticks)
        if any(row.outer for row in self.rows):
            bottom += 24
            parts += interval_key(10 if stacked else left, bottom + 16)
        return parts, bottom + 24


@dataclass(frozen=True)
class BarGrid:
    title: str
    columns: Sequence[tuple[str, str]]  # a short name, and a gloss where there is room
    rows: Sequence[Shares]

    def draw(self, width: int) -> tuple[list[Markup], int]:
        narrow = width < WIDE
        left = 78 if narrow else 100
        pitch = (width - left) / len(self.columns)
        full = pitch - (6 if narrow else 48)
        step = 32 if narrow else 24

        def draw_row(row: Shares, top: int) -> Markup:
            parts = [text(10, top + 16, row.label, room=left - 10)]
            for n, (share, said, link) in enumerate(row.parts):
                x = left + n * pitch
                y, thick = (top + 22, 6) if narrow else (top + 12, 12)
                cell = [area(x - 3, top, pitch, step)]
                if share is not None:
                    cell.append(line(x, y, x + full, y, "line", thick))
                    cell.append(line(x, y, x + full * share, y, series(row.series), thick))
                after = 0 if narrow or share is None else full + 6
                cell.append(text(x + after, top + 16, said, "ink" if share else "muted", size=12))
                name = f"{row.group}, {row.label}, {self.columns[n][0]}: {said}"
                parts.append(linked(link, name, cell))
            return Markup().join(parts)

        parts, bottom = _grouped(self.rows, draw_row, 16 if narrow else 30, step, width)
        for n, (name, gloss) in enumerate(self.columns):
            parts.append(text(left + n * pitch, 14, name, bold=True))
            if not narrow:
                parts.append(text(left + n * pitch, 30, gloss, "muted", size=12))
        return parts, bottom + 4


def inline_svg(plot: Plot, width: int) -> Markup:
    parts, height = plot.draw(width)
    return Markup('<svg viewBox="0 0 {} {}" role="group" aria-label="{}">{}</svg>').format(
        width, height, one_line(plot.title), Markup().join(parts)
    )


def svg_file(plot: Plot, metadata: str, remark: str = "") -> str:
    """A figure that stands alone, in the plain SVG that vector editors read."""
    parts, height = plot.draw(WIDE)
    title_size = 16 if len(plot.title) <= _LONG_TITLE else 13
    return str(
        Markup(
            '<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" '
            'viewBox="0 0 {0} {1}" font-family="Helvetica, Arial, sans-serif">\n'
            "<title>{2}</title>\n<metadata>{3}</metadata>\n"
            '<rect width="{0}" height="{1}" rx="8" fill="#fff"/>\n{4}\n'
            '<g transform="translate(20 42)">\n{5}\n</g>\n</svg>\n'
        ).format(
            WIDE + 40,
            height + 56,
            one_line(plot.title),
            one_line(metadata),
            text(20, 30, plot.title, bold=True, size=title_size)
            + text(WIDE + 20, height + 34, remark, "muted", "end", size=12),
            Markup("\n").join(parts),
        )
    )


Row = TypeVar("Row", Estimate, Shares)


def _grouped(
    rows: Sequence[Row], draw_row: Callable[[Row, int], Markup], top: int, step: int, width: int
) -> tuple[list[Markup], int]:
    parts = []
    for group, members in groupby(rows, key=lambda row: row.group):
        parts.append(text(0, top + 21, group, bold=True, room=width * 0.92))
        top += _HEADING
        for row in members:
            parts.append(draw_row(row, top))
            top += step
    return parts, top


def series(number: int) -> str:
    return f"series-{number % len(_MARKERS)}"


def interval_key(x: float, y: float) -> Iterator[Markup]:
    for shift, thickness, words in (
        (0, _INNER, "95% interval by task"),
        (170, _OUTER, "by service"),
    ):
        yield line(x + shift, y - 4, x + shift + 24, y - 4, "muted", thickness)
        yield text(x + shift + 30, y, words, "muted", size=12)


def estimate(row: Estimate, place: Callable[[float], tuple[float, float]]) -> Iterator[Markup]:
    if row.value is None:
        return
    colour = series(row.series)
    for interval, thickness in ((row.outer, _OUTER), (row.interval, _INNER)):
        if interval:
            yield line(*place(interval[0]), *place(interval[1]), colour, thickness)
    yield Markup(
        '<path class="marker {} stroke-{}" d="M{:.1f} {:.1f}{}" fill="{}" stroke="{}" '
        'stroke-width="1.6"/>'
    ).format(
        "fill-paper" if row.hollow else f"fill-{colour}",
        colour,
        *place(row.value),
        _MARKERS[row.series % len(_MARKERS)],
        "#fff" if row.hollow else _COLOURS[colour],
        _COLOURS[colour],
    )


def area(x: float, y: float, width: float, height: float) -> Markup:
    return Markup(
        f'<rect class="area" x="{x:.1f}" y="{y}" width="{width:.1f}" height="{height}" '
        'fill="none"/>'
    )


def line(x1: float, y1: float, x2: float, y2: float, colour: str, thickness: float) -> Markup:
    return Markup(
        f'<line class="stroke-{colour}" x1="{x1:.1f}" y1="{y1:.1f}" x2="{x2:.1f}" y2="{y2:.1f}" '
        f'stroke="{_COLOURS[colour]}" stroke-width="{thickness}"/>'
    )


def text(
    x: float,
    y: float,
    words: str,
    colour: str = "ink",
    anchor: str = "start",
    *,
    bold: bool = False,
    size: int = 13,
    room: float = WIDE,
) -> Markup:
    words, most = one_line(words), int(room / _LETTER)
    if len(words) > most:
        # Model names differ at both ends.
        words = f"{words[: most // 2]}…{words[-(most // 2) :]}"
    weight = ' font-weight="600"' if bold else ""
    opening = (
        f'<text class="fill-{colour}" x="{x:.1f}" y="{y:.1f}" fill="{_COLOURS[colour]}" '
        f'font-size="{size}" text-anchor="{anchor}"{weight}>'
    )
    return Markup(opening) + words + Markup("</text>")


def linked(link: str, name: str, parts: Sequence[Markup]) -> Markup:
    inner = Markup("<title>{}</title>").format(one_line(name)) + Markup().join(parts)
    if link:
        return Markup('<a href="{}">{}</a>').format(link, inner)
    return Markup("<g>{}</g>").format(inner)
