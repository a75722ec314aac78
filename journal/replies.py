"""Each model reply, saved as it arrives, so that no kill or quota pays for it twice."""

from dataclasses import dataclass
from pathlib import Path

from journal.artifacts import Turn
from journal.disk import as_json, read_json, write_whole

REPLIES = "replies"


@dataclass(frozen=True)
class SavedReplies:
    folder: Path
    run_id: str
    attempt_hash: str

    def get(self, number: int) -> Turn | None:
        return read_json(self._path(number), Turn, "delete it, and the model is asked again")

    def save(self, number: int, turn: Turn) -> None:
        write_whole(self._path(number), as_json(turn))

    def _path(self, number: int) -> Path:
        return self.folder / REPLIES / f"{self.run_id}-{self.attempt_hash}-{number}.json"
