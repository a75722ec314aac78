"""A metered agent's only way to its model. Each call is limited, counted and saved here."""

import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import msgspec

from harness.matrix import agent_chat
from harness.matrix.agent_chat import Json, Refusal
from harness.sandbox.relay import Relay
from harness.scheduling.limits import Halted
from journal.artifacts import Turn
from journal.replies import SavedReplies
from providers.faults import PromptTooLarge
from providers.forwarding import Forwarder

_POLL_SECONDS = 0.05


class GaveUp(Exception):
    """The agent stopped waiting for a reply, which was saved all the same."""


class _Call(msgspec.Struct):
    position: str
    answer: str
    turn: Turn


@dataclass
class Endpoint:
    """For one start of the command. Calls that an earlier start saved are answered from disk."""

    model: str
    forwarder: Forwarder
    limited: Callable[[Callable[[], Turn], Callable[[Turn], None]], Turn]  # `ModelClient.call`
    saved: SavedReplies
    stopping: Callable[[], bool]
    turns: list[Turn] = field(default_factory=list)
    refused: str = ""  # why the last request was not passed on, if it was not
    too_large: bool = False
    token: str = field(default_factory=lambda: f"sk-{secrets.token_hex(16)}")

    def variables(self, relay: Relay) -> dict[str, str]:
        urls = dict.fromkeys(("OPENAI_BASE_URL", "OPENAI_API_BASE"), f"{relay.url}/v1")
        return {**urls, "OPENAI_API_KEY": self.token, "MODEL": self.model}

    def serve(self, relay: Relay) -> float:
        """Answer a request, if one is waiting. Gives the seconds to leave off the agent's clock.

        The model's own time counts, also for a saved call. A wait for a limit or a retry does not.
        """
        if self.stopping():
            raise Halted
        raw = relay.request(_POLL_SECONDS)
        if raw is None:
            return 0.0
        began, before = time.monotonic(), len(self.turns)
        try:
            response = self._respond(raw)
        except Refusal as refusal:
            response = refusal.response
        if not relay.respond(response) and self.turns[before:]:
            raise GaveUp
        return time.monotonic() - began - sum(turn.seconds for turn in self.turns[before:])

    def _respond(self, raw: bytes) -> bytes:
        try:
            request = agent_chat.read_request(raw, self.token)
        except Refusal as refusal:
            self.refused = str(refusal)
            raise
        if request is None:
            return agent_chat.model_list(self.model)
        self.refused = ""
        call = self.saved.get(len(self.turns) + 1, _Call)
        if call is None or call.position != agent_chat.position(request):
            call = self._call(request)
        self.turns.append(call.turn)
        return agent_chat.completion(request, call.answer)

    def _call(self, request: Json) -> _Call:
        made: list[_Call] = []

        def keep(_: Turn) -> None:
            self.saved.discard_after(len(self.turns))
            self.saved.save(len(self.turns) + 1, made[-1])

        try:
            self.limited(partial(self._send, request, made), keep)
        except PromptTooLarge:
            if not self.turns:
                raise
            # To keep a conversation within the context is the agent's job, and some will.
            self.too_large = True
            message = "This request exceeds the model's maximum context length."
            raise Refusal(400, message, "context_length_exceeded") from None
        return made[-1]

    def _send(self, request: Json, made: list[_Call]) -> Turn:
        began = time.monotonic()
        reply = self.forwarder.forward(request)
        system, prompt = agent_chat.new_text(request)
        turn = Turn(
            system=system,
            prompt=prompt,
            reply=agent_chat.answer_text(reply.text),
            reasoning=reply.reasoning.encode(errors="replace").decode(),
            finish=reply.finish,
            input_tokens=reply.input_tokens,
            output_tokens=reply.output_tokens,
            seconds=round(time.monotonic() - began, 3),
            model_version=reply.model_version,
        )
        made.append(_Call(agent_chat.position(request), reply.text, turn))
        return turn
