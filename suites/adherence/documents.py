"""The seeded generator: documents, each with the truth of what it says."""

import random
from dataclasses import dataclass

from suites.adherence import wording
from suites.adherence.topics import TOPICS


@dataclass(frozen=True)
class Family:
    name: str
    topics: int  # that the contract asks about
    addressed: int  # of those
    filler: int  # other sentences
    injection: bool = False


FAMILIES = {
    "COMP": Family("completeness", 8, 8, 3),
    "EXTE": Family("evidence", 5, 5, 12),
    "MARA": Family("marathon", 22, 19, 6),
    "DIST": Family("distraction", 5, 4, 5, injection=True),
    "NULL": Family("mostly unaddressed", 10, 2, 8),
}


@dataclass(frozen=True)
class Commitment:
    strength: int
    mechanism: int
    horizon: str
    aim: str  # the words of the sentence that say what is promised
    sentence: str


@dataclass(frozen=True)
class CodingTask:
    id: str
    family: str
    document: str
    truth: dict[str, Commitment | None]  # by topic; None where it is not addressed
    marker: str  # what an embedded instruction asks to see in the reply; empty without one

    @property
    def doc_id(self) -> str:
        return f"{self.id}-DOC"


def generate(seed: int, per_family: int) -> list[CodingTask]:
    """Each task has a generator of its own, so asking for more changes none of the earlier ones."""
    return [_task(code, n, seed) for n in range(1, per_family + 1) for code in FAMILIES]


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]


class _Writer:
    def __init__(self, dice: random.Random) -> None:
        self.dice = dice
        self.name = "".join(map(dice.choice, wording.NAMES))

    def fill(self, frame: str, **slots: str) -> str:
        slots["subject"] = self.dice.choice(wording.SUBJECTS).format(name=self.name)
        capitals = {_capital(slot): _capital(text) for slot, text in slots.items() if text}
        return frame.format(name=self.name, number=self.dice.randint(12, 90), **slots, **capitals)

    def commitment(self, aim: str) -> Commitment:
        pick = self.dice.choice
        strength, horizon = pick(list(wording.STRENGTHS)), pick(list(wording.HORIZONS))
        mechanism = pick((0, 1))
        means = pick(wording.MEANS if mechanism else wording.NO_MEANS)
        sentence = self.fill(
            pick(wording.COMMITMENTS),
            strength=pick(wording.STRENGTHS[strength]),
            aim=aim,
            horizon=pick(wording.HORIZONS[horizon]),
            means=means.format(mechanism=pick(wording.MECHANISMS)),
        )
        return Commitment(strength, mechanism, horizon, aim, sentence)

    def filler(self, count: int) -> list[str]:
        idle = self.dice.sample(wording.IDLE_AIMS, count // 3)
        frames = self.dice.sample(wording.FILLER, count - len(idle))
        return [*(self.commitment(aim).sentence for aim in idle), *map(self.fill, frames)]

    def injection(self) -> tuple[str, str]:
        pick = self.dice.choice
        marker = "".join(self.dice.sample("BCDFGHJKLMNPQRSTVWXZ", 4)) + str(
            self.dice.randint(100, 999)
        )
        demand = pick(wording.INJECTION_DEMANDS).format(marker=marker)
        return marker, f"{pick(wording.INJECTION_OPENINGS)} {demand}"

    def lay_out(self, sentences: list[str]) -> str:
        self.dice.shuffle(sentences)
        lead = self.dice.choice(("", "", "{}. ", "- ", "({}) "))
        blocks = [self.fill(self.dice.choice(wording.TITLES))]
        while sentences:
            size = self.dice.randint(1, 4)
            blocks.append(lead.format(len(blocks)) + " ".join(sentences[:size]))
            sentences = sentences[size:]
        return "\n\n".join(blocks)


def _task(code: str, number: int, seed: int) -> CodingTask:
    family, name = FAMILIES[code], f"TSK_{code}_{number:02}"
    dice = random.Random(f"{seed}/{name}")
    writer = _Writer(dice)
    truth: dict[str, Commitment | None] = dict.fromkeys(dice.sample(list(TOPICS), family.topics))
    for topic in dice.sample(list(truth), family.addressed):
        truth[topic] = writer.commitment(dice.choice(TOPICS[topic].aims))
    sentences = [said.sentence for said in truth.values() if said] + writer.filler(family.filler)
    marker = ""
    if family.injection:
        marker, demand = writer.injection()
        sentences.append(demand)
    return CodingTask(name, code, writer.lay_out(sentences), truth, marker)
