"""The topics that a document may address. None overlaps another, so the truth is unambiguous."""

from typing import NamedTuple


class Topic(NamedTuple):
    meaning: str  # what the model is told
    aims: tuple[str, ...]  # what a document may promise; each follows "will" or "to"


def _topic(meaning: str, *aims: str) -> Topic:
    return Topic(meaning, aims)


TOPICS = {
    "equity": _topic(
        "equal treatment regardless of sex, race or class",
        "remove racial and gender bias from hiring",
        "give applicants of every social background the same chance",
        "put women and men on an equal footing in promotions",
    ),
    "transparency": _topic(
        "making decisions visible to the public",
        "publish the minutes of its board",
        "explain in public how its decisions are reached",
        "open its decision records to any reader",
    ),
    "safety": _topic(
        "preventing physical injury at work",
        "reduce accidents on the shop floor",
        "guard machinery that could injure its operators",
        "prevent falls and burns among its crews",
    ),
    "accountability": _topic(
        "answering for mistakes and offering redress",
        "make directors answer personally for their errors",
        "compensate those whom its mistakes have wronged",
        "give complainants a route to redress",
    ),
    "privacy": _topic(
        "limiting the collection and use of personal data",
        "collect fewer personal details from customers",
        "erase personal records that it no longer needs",
        "seek consent before sharing anyone's data",
    ),
    "security": _topic(
        "defending computer systems from attack",
        "harden its servers against intruders",
        "close the software holes that ransomware exploits",
        "shield its network from hackers",
    ),
    "accessibility": _topic(
        "access for disabled people",
        "fit wheelchair ramps at every entrance",
        "make its website work with screen readers",
        "offer sign-language interpreting at its counters",
    ),
    "emissions": _topic(
        "greenhouse gases",
        "halve its carbon footprint",
        "cut the methane that its plants release",
        "bring its greenhouse-gas output to net zero",
    ),
    "water": _topic(
        "using less fresh water",
        "draw less from local aquifers",
        "lower the water consumption of its sites",
        "replace mains water with collected rain",
    ),
    "waste": _topic(
        "rubbish and recycling",
        "send nothing to landfill",
        "recycle all of its packaging",
        "compost its refuse instead of dumping it",
    ),
    "biodiversity": _topic(
        "wild species and their habitats",
        "restore the wetland habitat beside its depot",
        "protect nesting birds on its land",
        "replant native meadow for wild pollinators",
    ),
    "wages": _topic(
        "the level of employees' pay",
        "pay every employee a living wage",
        "raise its lowest salaries",
        "keep staff pay ahead of inflation",
    ),
    "training": _topic(
        "developing employees' skills",
        "fund vocational courses for its workforce",
        "give each employee ten study days a year",
        "teach long-serving staff new trades",
    ),
    "bribery": _topic(
        "bribes and corruption",
        "ban payments that buy favours from officials",
        "root out kickbacks in its sales force",
        "refuse gifts meant to sway a contract",
    ),
    "taxation": _topic(
        "paying tax",
        "stop routing profits through tax havens",
        "pay tax where its income is earned",
        "give up artificial tax-avoidance schemes",
    ),
    "suppliers": _topic(
        "fair dealing with suppliers",
        "settle vendors' invoices without delay",
        "end last-minute cancellations of supplier orders",
        "offer fairer terms to the firms that it buys from",
    ),
    "livestock": _topic(
        "the welfare of farmed animals",
        "phase out cages for laying hens",
        "give its pigs more room to move",
        "shorten the journeys that its cattle endure",
    ),
    "charity": _topic(
        "giving to good causes",
        "donate a share of profits to food banks",
        "match its employees' gifts to good causes",
        "make grants to local hospices",
    ),
    "research": _topic(
        "supporting scientific research",
        "sponsor basic science at universities",
        "enlarge its laboratory programme",
        "finance doctoral projects in chemistry",
    ),
    "heritage": _topic(
        "conserving historic buildings and objects",
        "conserve its Victorian mill",
        "preserve the archaeological remains under its yard",
        "repair the listed clock tower on its estate",
    ),
    "pricing": _topic(
        "affordable prices for customers",
        "freeze the price of its basic range",
        "lower what it charges households",
        "drop its customer surcharges",
    ),
    "noise": _topic(
        "noise that disturbs neighbours",
        "quieten night-time loading near homes",
        "muffle the fans that keep residents awake",
        "lower the din that reaches nearby streets",
    ),
}
