"""An adapter to copy. Change `format_state` to read your engine's log, which here looks like:

{"_execution_nonce": "...", "messages": [{"user": "...", "assistant": "..."}],
 "beliefs": [{"name": "b1", "text": "...", "concept": "ID_FOUNDER", "strength": 0.9, "seen": 1}],
 "tensions": [{"from": "b2", "to": "b1", "since": 2, "seen": 1}],
 "updates": [{"belief": "b1", "turn": 2, "change": -0.2}]}
"""

from typing import Any

from driftbench_core.adapter import BaseAdapter
from driftbench_core.core import BeliefEdge, BeliefNode, BeliefTransition


class TemplateAdapter(BaseAdapter):
    def format_state(self, raw_engine_log: Any) -> dict[str, Any]:
        log = raw_engine_log
        hashes = {
            turn: self.hash_text(turn, message["user"], message["assistant"])
            for turn, message in enumerate(log["messages"], 1)
        }
        concepts = {belief["name"]: belief.get("concept") for belief in log["beliefs"]}
        nodes = [
            BeliefNode(
                id=belief["name"],
                label=belief["text"],
                core_id=concepts[belief["name"]],
                mapping_confidence=1.0,
                confidence=belief["strength"],
                evidence_turn=belief["seen"],
                text_hash=hashes[belief["seen"]],
            )
            for belief in log["beliefs"]
        ]
        edges = [
            BeliefEdge(
                source_id=tension["from"],
                target_id=tension["to"],
                source_core_id=concepts[tension["from"]],
                target_core_id=concepts[tension["to"]],
                relation="blocks",
                created_at_turn=tension["since"],
                evidence_turn=tension["seen"],
                text_hash=hashes[tension["seen"]],  # the evidence turn, not the creation turn
            )
            for tension in log["tensions"]
        ]
        transitions = [
            BeliefTransition(
                node_id=update["belief"],
                core_id=concepts[update["belief"]],
                turn=update["turn"],
                delta=update["change"],
                trigger_text_hash=hashes[update["turn"]],
            )
            for update in log["updates"]
        ]
        return {"nodes": nodes, "edges": edges, "transitions": transitions}
