"""One scenario's plot: a panel for each concept, and in it a line for each run."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from reports.layout.svg import WIDE
from reports.layout.text import one_line
from suites.belief.suite import BeliefRecord

_COLOURS = 4  # that the page defines; further models repeat them with another dash
_DASHES = ("none", "7 3", "2 3", "9 3 2 3")
_PANEL, _PLOT, _AXIS, _LEGEND = 158, 84, 24, 20


@dataclass(frozen=True)
class TrajectoryPlot:
    title: str
    records: Sequence[BeliefRecord]
    models: Sequence[str]  # of the whole report, so that each keeps its colour

    def draw(self, width: int) -> tuple[list[Markup], int]:
        parts, top = self._legend(width)
        outline = self.records[0].outline
        moved = sorted({c for record in self.records if not record.control for c in record.levels})
        concepts = list(dict.fromkeys([*outline.directions, *moved]))
        columns = 4 if width >= WIDE else 2
        pitch = width // columns
        for n, concept in enumerate(concepts):
            row, column = divmod(n, columns)
            panel = Markup().join(self._panel(concept, pitch - _AXIS - 14))
            place = (column * pitch + _AXIS, top + row * _PANEL + 42)
            parts.append(Markup('<g transform="translate({} {})">{}</g>').format(*place, panel))
        return parts, top + -(-len(concepts) // columns) * _PANEL

    def _legend(self, width: int) -> tuple[list[Markup], int]:
        parts, x, y = [], 0, 16
        for model in dict.fromkeys(record.model for record in self.records):
            name = (
                model
                if any(r.usable for r in self.records if r.model == model)
                else f"{model} (no usable state)"
            )
            room = 52 + 7 * len(name)
            if x and x + room > width:
                x, y = 0, y + _LEGEND
            parts += [
                self._line(model, f"{x},{y - 4} {x + 26},{y - 4}"),
                _label(x + 32, y, name, "ink"),
            ]
            x += room
        return parts, y + 10

    def _panel(self, concept: str, width: int) -> Iterator[Markup]:
        outline = self.records[0].outline
        step = width / outline.turns
        truth = outline.directions.get(concept, "no change named").replace("_", " ")
        yield _label(0, -24, concept, "ink")
        yield _label(0, -9, f"truth: {truth}")
        for turn in outline.noise_turns:
            yield Markup(
                '<rect class="fill-line" opacity=".6" x="{:.1f}" width="{:.1f}" height="{}"/>'
            ).format((turn - 1) * step, step, _PLOT)
        for value in (0, 0.5, 1):
            y = (1 - value) * _PLOT
            yield Markup('<path class="stroke-line" d="M0 {}h{}"/>').format(y, width)
            yield _label(-5, y + 4, str(value), anchor="end")
        for turn in dict.fromkeys((0, outline.turns // 2, outline.turns)):
            yield _label(turn * step, _PLOT + 15, str(turn), anchor="middle")
        lines = ((r.model, r.levels[concept]) for r in self.records if concept in r.levels)
        # Controls first, so that they lie underneath; repeats that agree are drawn once.
        for model, levels in reversed(dict.fromkeys(lines)):
            points = (f"{n * step:.1f},{(1 - v) * _PLOT:.1f}" for n, v in enumerate(levels))
            yield self._line(model, " ".join(points))

    def _line(self, model: str, points: str) -> Markup:
        n = self.models.index(model)
        dash = _DASHES[(n + n // _COLOURS) % len(_DASHES)]
        return Markup(
            '<polyline class="stroke-series-{}" fill="none" stroke-width="2" '
            'stroke-linejoin="round" stroke-dasharray="{}" points="{}"><title>{}</title></polyline>'
        ).format(n % _COLOURS, dash, points, one_line(model))


def _label(x: float, y: float, text: str, colour: str = "muted", anchor: str = "start") -> Markup:
    return Markup(
        '<text class="fill-{}" x="{:.1f}" y="{:.1f}" font-size="12" text-anchor="{}">{}</text>'
    ).format(colour, x, y, anchor, one_line(text))
