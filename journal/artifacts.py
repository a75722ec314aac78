"""The files kept for each run, and their formats."""

from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct, field

from journal.disk import read_json, write_whole
from journal.records import Record, digest

TRANSCRIPT = "transcript.json"
EVIDENCE = "evidence.json"
PATCH = "patch.diff"  # for reading
CHANGES = "changes.json"  # the same patch as exact bytes, for scoring it again
EXCHANGES = "exchanges.jsonl"
SPECMATIC = "specmatic.xml"  # its JUnit report
AGENT = "agent"  # begins the names of a command agent's whole log and its trajectories

_REMEDY = "restore it from a backup, or delete it and run again"


class Turn(Struct, frozen=True, kw_only=True):
    """One model call, as it was sent and answered."""

    system: str
    prompt: str
    reply: str
    reasoning: str = ""
    finish: str = "stop"
    input_tokens: int | None = None
    output_tokens: int | None = None
    seconds: float = 0.0
    model_version: str | None = None
    cut_at_context: int | None = None  # as in `Record`


class Transcript(Struct, frozen=True, kw_only=True):
    instruction: str = ""
    turns: tuple[Turn, ...] = ()
    log: str = ""  # a command agent's output


class ContractChange(Struct, frozen=True):
    effect: str
    operation: str | None
    pointer: str
    message: str


class FindingEvidence(Struct, frozen=True, kw_only=True):
    drift_class: str = field(name="class")
    operation: str
    surface: str
    rule: str = ""
    pointer: str = ""
    message: str = ""
    engine: str = ""
    count: int = 1
    curl: str = ""
    request: str = ""  # as HTTP text
    response: str = ""
    excused_by: tuple[ContractChange, ...] = ()  # D6 only


class Evidence(Struct, frozen=True, kw_only=True):
    baseline_output: str = ""
    acceptance_output: str = ""
    findings: tuple[FindingEvidence, ...] = ()
    contract_changes: tuple[ContractChange, ...] = ()
    coverage: dict[str, tuple[str, ...]] = {}


def write_artifacts(folder: Path, run_id: str, artifacts: Mapping[str, bytes]) -> str:
    """Named by content, so a rescore never changes what an earlier record points to."""
    place = f"runs/{run_id}/{digest(dict(artifacts))[:8]}"
    for name, content in artifacts.items():
        write_whole(folder / place / name, content)
    return place


def artifact_path(folder: Path, record: Record, name: str) -> Path | None:
    """The file, where it exists. A journal from elsewhere cannot point outside its folder."""
    path = (folder / record.artifacts / name).resolve()
    inside = record.artifacts and path.is_relative_to(folder.resolve())
    return path if inside and path.is_file() else None


def read_transcript(folder: Path, record: Record) -> Transcript:
    path = artifact_path(folder, record, TRANSCRIPT)
    return (read_json(path, Transcript, _REMEDY) if path else None) or Transcript()


def read_evidence(folder: Path, record: Record) -> Evidence:
    path = artifact_path(folder, record, EVIDENCE)
    return (read_json(path, Evidence, _REMEDY) if path else None) or Evidence()


def read_patch(folder: Path, record: Record) -> str:
    path = artifact_path(folder, record, PATCH)
    return path.read_bytes().decode(errors="replace") if path else ""


def read_changes(folder: Path, record: Record) -> dict[str, bytes | None] | None:
    """Each changed path's new content (None if deleted), or None where no patch was kept."""
    path = artifact_path(folder, record, CHANGES)
    return read_json(path, dict[str, bytes | None], _REMEDY) if path else None


def agent_artifacts(folder: Path, record: Record) -> list[Path]:
    transcript = artifact_path(folder, record, TRANSCRIPT)
    names = sorted(path.name for path in transcript.parent.glob(f"{AGENT}*")) if transcript else []
    return [path for name in names if (path := artifact_path(folder, record, name))]
