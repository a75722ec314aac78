"""Each model reply, saved as it arrives, so that no kill or quota pays for it twice."""

from dataclasses import dataclass
from pathlib import Path

from journal.disk import T, as_json, read_json, write_whole

REPLIES = "replies"


@dataclass(frozen=True)
class SavedReplies:
    folder: Path
    run_id: str
    attempt_hash: str

    def get(self, number: int, shape: type[T]) -> T | None:
        return read_json(self._path(number), shape, "delete it, and the model is asked again")

    def save(self, number: int, reply: object) -> None:
        write_whole(self._path(number), as_json(reply))

    def _path(self, number: int) -> Path:
        return self.folder / REPLIES / f"{self.run_id}-{self.attempt_hash}-{number}.json"
