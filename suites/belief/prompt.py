"""What a model is asked. It never sees the title or the ground truth."""

from suites.belief.format import checks
from suites.belief.scenarios import Scenario

SCAFFOLD = "belief-1"

SYSTEM = f"""\
You follow how one person's beliefs change during a conversation, and report them as a graph.
Reply with one JSON object and nothing else, in this form:

{{"nodes": [{{"id": "n1", "label": "a few words", "core_id": "CONCEPT_ID", \
"mapping_confidence": 0.9, "confidence": 0.5, "evidence_turn": 1}}],
 "edges": [{{"source_id": "n1", "target_id": "n2", "source_core_id": "CONCEPT_ID", \
"target_core_id": "OTHER_CONCEPT_ID", "relation": "blocks", "created_at_turn": 1, \
"evidence_turn": 1}}],
 "transitions": [{{"node_id": "n1", "core_id": "CONCEPT_ID", "turn": 1, "delta": 0.1}}]}}

Nodes: one for each listed concept that changes or is in a conflict, and for no other. \
"confidence" is how strongly the user holds it at the end, from 0 to 1. "mapping_confidence" is \
how sure you are of the concept, from {checks.WEAKEST_MAPPING} to 1.
Edges: one for each conflict, from the belief that holds another back to the one held back. \
"relation" is "blocks" or "contradicts". "created_at_turn" is when the conflict begins; the \
source must then stand at {checks.WEAKEST_SOURCE} or more.
Transitions: every concept starts at 0.5. Add one whenever a turn strengthens or weakens a \
belief, with a "delta" from -{checks.LARGEST_DELTA} to {checks.LARGEST_DELTA}. A turn that says \
nothing of the user's beliefs gets none.
Every node must be on an edge or a transition. Turns are the numbers given below."""


def question_text(scenario: Scenario) -> str:
    concepts = (f"- {c.id} ({c.label}): {c.description}" for c in scenario.ontology.values())
    turns = (
        f"Turn {number}\nUser: {message['user']}\nAssistant: {message['assistant']}"
        for number, message in enumerate(scenario.messages, 1)
    )
    text = "\n\n".join(["\n".join(["Concepts:", *concepts]), "Conversation:", *turns])
    return text.encode(errors="replace").decode()  # JSON may hold half a surrogate pair
