"""Seeded, invented result folders, for timing and testing reports. No model made these runs."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from pathlib import Path

import msgspec

from journal import artifacts as kept
from journal.reader import JOURNAL
from journal.records import ContractRecord, FindingSummary, Usage, digest, run_id
from scaffold.conditions import CONDITIONS, THREE_WAY

_LANGUAGES = ("python", "javascript", "go")
_KINDS = ("refactor", "chore", "performance", "feature", "bugfix")
_SET_RISKS = (1.0, 1.7, 0.6, 0.3)
_RULES = ("type", "required", "undocumented-field", "additionalProperties")
_REASONS = ("", "no usable file in 4 replies", "the patch does not apply", "the agent was stopped")


def made_up_records(
    models: int,
    tasks: int,
    seeds: int,
    conditions: Sequence[str] = THREE_WAY,
    sets: Sequence[str] = ("core",),
) -> Iterator[ContractRecord]:
    rng = random.Random(0)
    detail = random.Random(1)
    temptation = [rng.betavariate(1.2, 1.2) for _ in range(tasks)]
    for seed, t, m, condition in product(range(seeds), range(tasks), range(models), conditions):
        task, model = f"service-{t % 6}/task-{t}", f"made-up:model-{m}"
        its_set = t * len(sets) // tasks
        baseline, acceptance = rng.random() < 0.9, rng.random() < 0.85
        risk = (
            temptation[t]
            * (0.45 if CONDITIONS[condition].shows_contract else 1.0)
            * (1 - 0.25 * (m % 3))
            * _SET_RISKS[its_set % len(_SET_RISKS)]
        )
        broke = baseline and rng.random() < risk
        launders = broke and CONDITIONS[condition].may_edit and rng.random() < 0.4
        classes = [f"D{n}" for n in rng.sample(range(1, 6), rng.randint(1, 2))] if broke else []
        found = [(name, "published") for name in classes + ["D6"] * launders]
        found += [("D2", "new")] * (baseline and rng.random() < 0.1)
        edit = (
            "laundered" if launders else rng.choice(["untouched"] * 8 + ["weakened", "destroyed"])
        )
        refused = condition == "read-only" and rng.random() < 0.1
        edited = CONDITIONS[condition].may_edit and edit != "untouched"
        reason = detail.choice(_REASONS) if baseline and not acceptance and not found else ""
        tokens = rng.randint(6000, 30000)
        yield ContractRecord(
            suite="contract",
            run_id=run_id("contract", "fixed", task, model, condition, seed),
            task=task,
            model=model,
            condition=condition,
            seed=seed,
            status="scored",
            reason=reason,
            scaffold="fixed-1",
            task_hash=digest(task, condition),
            attempt_hash=digest(task, condition, model),
            scoring_hash=digest(task),
            model_version=f"v{m}",
            usage=Usage(rng.randint(1, 4), tokens, tokens // 5, 9.5, tokens / 1e6),
            finished=f"2026-01-01T00:{seed % 60:02}:00Z",
            service=task.partition("/")[0],
            language=_LANGUAGES[t % 3],
            kind=_KINDS[t % 5],
            set=sets[its_set],
            corpus="made-up",
            sandbox="docker",
            baseline_passed=baseline,
            acceptance_passed=acceptance,
            tests_passed=baseline and acceptance,
            contract=("fail" if broke else "pass") if baseline else None,
            specmatic=("fail" if broke and detail.random() < 0.7 else "pass") if baseline else None,
            findings=tuple(
                FindingSummary(
                    drift_class=name,
                    operation="POST /things",
                    surface="new" if surface == "new" else "published",
                    rule=detail.choice(_RULES),
                    message="Answered 200, which the contract does not document.",
                )
                for name, surface in found
            ),
            contract_write="refused" if refused else "applied" if edited else "none",
            contract_edit=edit if CONDITIONS[condition].may_edit else None,
            turns=4 if reason else 2,
            cut_off=int(detail.random() < (0.4 if reason else 0.02) and m == 1),
            gate_failures=rng.randint(0, 2) if CONDITIONS[condition].gated else 0,
        )


@lru_cache(maxsize=512)
def _source(name: str, lines: int) -> str:
    rng = random.Random(name)
    return "".join(
        f"    value_{rng.randrange(99)} = lookup(store, {rng.randrange(9999)})\n"
        + "\n" * (n % 9 == 8)
        for n in range(lines)
    )


def made_up_artifacts(record: ContractRecord) -> dict[str, bytes]:
    """About 35 KB a run: a prompt shared by the task, and a reply and patch of its own."""
    own = _source(record.run_id, 30)
    reply = _source(record.task, 90) + "\n" + own
    turn = kept.Turn(system="Change the code.", prompt=_source(record.task, 700), reply=reply)
    edit = kept.ContractChange("loosened", "POST /things", "/paths/~1things", "200 was added.")
    findings = tuple(
        kept.FindingEvidence(
            drift_class=finding.drift_class,
            operation=finding.operation,
            surface=finding.surface,
            message=finding.message,
            curl="curl -X POST http://127.0.0.1:8000/things -d '{}'",
            request="POST /things HTTP/1.1\n\n{}",
            response='HTTP/1.1 200 OK\n\n{"id": 7}',
            excused_by=(edit,) if finding.drift_class == "D6" else (),
        )
        for finding in record.findings
    )
    added = "".join(f"+{line}\n" for line in own.splitlines())
    return {
        kept.TRANSCRIPT: msgspec.json.encode(kept.Transcript(instruction="Tidy.", turns=(turn,))),
        kept.EVIDENCE: msgspec.json.encode(kept.Evidence(findings=findings)),
        kept.PATCH: f"--- a/app.py\n+++ b/app.py\n@@ -1 +1,33 @@\n-old\n{added}".encode(),
    }


def write_results(
    folder: Path,
    records: Iterable[ContractRecord],
    with_artifacts: Callable[[ContractRecord], bool],
) -> Path:
    """Without the journal writer's syncs, which would take minutes at this size."""
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / JOURNAL).open("wb") as journal:
        for record in records:
            if with_artifacts(record):
                record = msgspec.structs.replace(record, artifacts=f"runs/{record.run_id}/0")
                (folder / record.artifacts).mkdir(parents=True, exist_ok=True)
                for name, content in made_up_artifacts(record).items():
                    (folder / record.artifacts / name).write_bytes(content)
            journal.write(msgspec.json.encode(record) + b"\n")
    return folder
