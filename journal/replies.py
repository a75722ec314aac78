"""Each model reply, saved as it arrives, so that no kill or quota pays for it twice."""

from dataclasses import dataclass
from itertools import count, takewhile
from pathlib import Path

from journal.disk import T, as_json, read_json, write_whole, writing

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

    def discard_after(self, number: int) -> None:
        """Last one first, so that a kill leaves no gap with older replies behind it."""
        paths = takewhile(Path.exists, map(self._path, count(number + 1)))
        for path in reversed(list(paths)):
            with writing(path):
                path.unlink()

    def _path(self, number: int) -> Path:
        return self.folder / REPLIES / f"{self.run_id}-{self.attempt_hash}-{number}.json"
