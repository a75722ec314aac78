"""Rates as bars with intervals, in panels that stand side by side on one scale."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from markupsafe import Markup

from reports.layout import svg
from reports.layout.svg import Estimate, IntervalPlot

_AXIS, _GAP = 44, 22
_HEIGHT, _HEIGHT_IF_MANY = 220, 120
_PITCH, _LEAST_PITCH = 58, 50  # between these, a bar's words are set smaller


@dataclass(frozen=True)
class Bar:
    panel: str
    estimate: Estimate  # its group is the band of panels that it stands in
    value: str
    count: str


@dataclass(frozen=True)
class Panels:
    title: str
    bars: Sequence[Bar]  # band by band
    headings: dict[str, str]  # each panel, with a gloss
    slots: dict[str, Sequence[str]]  # each panel's labels, from the left
    rows: IntervalPlot  # the same figures, for where panels do not fit

    def draw(self, width: int) -> tuple[list[Markup], int]:
        slots = sum(map(len, self.slots.values()))
        pitch = (width - _AXIS - _GAP * (len(self.slots) - 1)) / slots
        if pitch < _LEAST_PITCH:
            return self.rows.draw(width)
        bands = [list(bars) for _, bars in groupby(self.bars, lambda bar: bar.estimate.group)]
        height = _HEIGHT if len(bands) == 1 else _HEIGHT_IF_MANY
        parts: list[Markup] = []
        top = 0
        for number, bars in enumerate(bands):
            parts.append(svg.text(0, top + 16, bars[0].estimate.group, bold=len(bands) > 1))
            top += 36 if number else 82
            parts += self._band(bars, top, height, pitch, headed=not number)
            top += height + 66
        return [*parts, *svg.interval_key(_AXIS, top + 12)], top + 22

    def _band(
        self, bars: Sequence[Bar], top: int, height: int, pitch: float, *, headed: bool
    ) -> Iterator[Markup]:
        ticks = self.rows.ticks if height == _HEIGHT else self.rows.ticks[::2]
        for tick, name in ticks:
            y = top + height * (1 - tick)
            yield svg.text(_AXIS - 8, y + 4, name, "muted", "end", size=12)
        left = float(_AXIS)
        for panel, labels in self.slots.items():
            room = pitch * len(labels)
            if headed:
                middle, gloss = left + room / 2, self.headings[panel]
                yield svg.text(middle, top - 34, panel, anchor="middle", bold=True, size=15)
                yield svg.text(middle, top - 16, gloss, "muted", "middle", size=12, room=room * 1.2)
            for tick, _ in ticks:
                y = top + height * (1 - tick)
                yield svg.line(left, y, left + room, y, "line" if tick else "muted", 1)
            for bar in bars:
                if bar.panel == panel:
                    x = left + pitch * (labels.index(bar.estimate.label) + 0.5)
                    yield _bar(bar, x, top, height, pitch)
            left += room + _GAP


def _bar(bar: Bar, x: float, top: int, height: int, pitch: float) -> Markup:
    row, floor = bar.estimate, top + height
    parts = [svg.area(x - pitch / 2, top, pitch, height + 58)]
    if row.value is not None:
        body = svg.line(x, floor, x, floor - height * row.value, svg.series(row.series), pitch / 2)
        parts.append(Markup('<g opacity="0.22">{}</g>').format(body))
        parts += svg.estimate(row, lambda value: (x, floor - height * value))
    label, count = (10, 9) if pitch < _PITCH else (12, 11)
    room = max(pitch, _PITCH) * 1.2
    parts += [
        svg.text(x, floor + 23, bar.value, anchor="middle", bold=True, size=14),
        svg.text(x, floor + 39, row.label, anchor="middle", size=label, room=room),
        svg.text(x, floor + 54, bar.count, "muted", "middle", size=count),
    ]
    return svg.linked(row.link, f"{row.group}, {bar.panel}, {row.label}: {row.text}", parts)
