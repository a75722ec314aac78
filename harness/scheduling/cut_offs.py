"""Adds to a first-release folder what it never recorded: which runs a context cut off."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from harness.scheduling.conversation import may_be_cut_by_context
from harness.scheduling.suite import Suite
from journal.artifacts import Turn, read_transcript
from journal.plan import read_plan
from journal.reader import R, read_journal
from journal.records import ContractRecord
from journal.replies import SavedReplies
from journal.writer import JournalWriter
from providers.faults import ProviderFault
from providers.protocol import ModelSettings
from providers.registry import load_provider

_SLACK = 8  # tokens by which a server may stop short of a full context, or count past it
_USUAL_CONTEXTS = [1 << power for power in range(11, 21)]


def mark_old_cut_offs(suite: Suite[R], writer: JournalWriter) -> None:
    """It happens once for each model, since the plan then holds its context size."""
    plan = read_plan(writer.folder)
    unmarked = {
        label: suite.models[label]
        for label, model in (plan.models.items() if plan else ())
        if model.context_size is None and label in suite.models
    }
    if not unmarked:
        return
    for record in read_journal(writer.folder, suite.shape, suite.plan.suite).latest.values():
        settings = unmarked.get(record.model)
        if settings is None or record.cut_at_context is not None:
            continue
        turns = read_transcript(writer.folder, record).turns
        if isinstance(record, ContractRecord):
            record = replace(record, cut_off=sum(turn.finish == "length" for turn in turns))
        cut = {
            number: turn
            for number, turn in enumerate(turns, 1)
            if may_be_cut_by_context(turn, settings.output_limit)
        }
        if cut:
            size = _context_at_the_time(list(cut.values()), settings)
            saved = SavedReplies(writer.folder, record.run_id, record.attempt_hash)
            for number, turn in cut.items():
                saved.save(number, replace(turn, cut_at_context=size))
            record = replace(record, cut_at_context=size)
        if any(turn.finish == "length" for turn in turns):
            writer.append(record, {})


def _context_at_the_time(cut: Sequence[Turn], settings: ModelSettings) -> int:
    """Today's setting, unless the token counts show that a smaller context was full."""
    totals = [(turn.input_tokens or 0) + (turn.output_tokens or 0) for turn in cut]
    full = [size for size in _USUAL_CONTEXTS if all(abs(size - n) <= _SLACK for n in totals)]
    # Only Ollama is sent the setting, and it caps it at the model's own limit.
    if full and settings.provider == "ollama" and settings.context_size not in (None, full[0]):
        with suppress(ProviderFault):
            if (load_provider(settings).check().context_size or 0) > full[0]:
                return full[0]
    return settings.context_size or 0
