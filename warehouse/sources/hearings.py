"""Gathers a table's turns of speech into one document a case."""

from collections.abc import Iterator

from warehouse.schema.records import Refusal
from warehouse.sources import limits
from warehouse.sources.source import Item, Source


class Hearings:
    """A case's turns may lie anywhere in the file, so all are held until its end."""

    def __init__(self) -> None:
        self.size = 0
        self._turns: dict[str, bytearray] = {}
        self._case = ""

    def add(self, case: str, speaker: str, words: str) -> None:
        self._case = case or self._case  # Merged cells leave the later rows blank.
        if not words:
            return
        line = f"{speaker}：{words}" if speaker else words
        turn = (" ".join(line.splitlines()) + "\n").encode()
        self._turns.setdefault(self._case, bytearray()).extend(turn)
        self.size += len(turn) + len(case)

    def documents(self, source: Source) -> Iterator[Item]:
        for case, turns in self._turns.items():
            location = case and f"case {case}"
            if len(turns) > limits.DOCUMENT_BYTES:
                yield Refusal(source.at(location), str(limits.too_large("the hearing", limits.DOCUMENT_BYTES)))
                continue
            document = source.unnamed_document(turns[:-1].decode(), "turns", case, location)
            document.case_number = case or None
            yield document
