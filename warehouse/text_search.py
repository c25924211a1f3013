"""Which stored texts hold some words. It needs no warehouse, so it works while a run writes."""

import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from warehouse.schema.records import InputError

_GAP = "[ \t\r\n\u3000\xa0\u200b\ufeff]*"
_LONGEST_WORD = 100


def pattern_of(word: str) -> str:
    """For `re` and RE2 alike: the word as plain text, however a line breaks it, 台 or 臺, in either width."""
    letters = "".join(unicodedata.normalize("NFKC", word).split())
    if not 0 < len(letters) <= _LONGEST_WORD:
        raise InputError(f"A word to search for has 1 to {_LONGEST_WORD} characters.")
    return _GAP.join(map(_spellings, letters))


def _spellings(letter: str) -> str:
    if letter in "台臺":
        return "[台臺]"
    if not letter.isascii():
        return letter
    cases = sorted({letter.lower(), letter.upper()})
    return "[" + "".join(f"\\x{ord(each):02x}" + chr(ord(each) + 0xFEE0) for each in cases) + "]"


class TextSearch:
    """Texts are read a row group at a time, as they are asked about, and each group once."""

    def __init__(self, folder: Path, words: Sequence[str]) -> None:
        self._patterns = [pattern_of(word) for word in words]
        self._places: dict[str, tuple[Path, int]] = {}
        self._metadata: dict[Path, pq.FileMetaData] = {}
        self._hits: dict[tuple[Path, int], set[str]] = {}
        try:
            shards = [path for path in folder.iterdir() if path.suffix == ".parquet"] if folder.exists() else []
            for path in shards:
                self._list(path)
        except PermissionError as error:
            raise InputError(f"Only the home's owner may search the texts in {folder}.") from error

    def holds(self, doc_id: str) -> bool:
        """Whether its text holds every word. False where the text is lost."""
        if not (place := self._places.get(doc_id)):
            return False
        if place not in self._hits:
            rows = self._group(*place)
            for pattern in self._patterns:
                rows = rows.filter(pc.match_substring_regex(rows["text"], pattern))
            self._hits[place] = set(rows["doc_id"].to_pylist())
        return doc_id in self._hits[place]

    def text(self, doc_id: str) -> str:
        """With real names."""
        rows = self._group(*self._places[doc_id])
        return next(iter(rows.filter(pc.equal(rows["doc_id"], doc_id))["text"].to_pylist()), "")

    def _list(self, path: Path) -> None:
        # A run may sweep a shard away meanwhile, and reports a damaged one itself.
        with suppress(FileNotFoundError, pa.ArrowInvalid), pq.ParquetFile(path) as file:
            ids = file.read(["doc_id"], use_threads=False)["doc_id"].to_pylist()
            self._metadata[path] = file.metadata
            for group in range(file.num_row_groups):
                size = file.metadata.row_group(group).num_rows
                self._places.update(dict.fromkeys(ids[:size], (path, group)))
                del ids[:size]

    def _group(self, path: Path, group: int) -> pa.Table:
        metadata = self._metadata[path]
        with suppress(OSError, pa.ArrowException), pq.ParquetFile(path, metadata=metadata) as file:
            return file.read_row_group(group, ["doc_id", "text"], use_threads=False)
        return pa.schema([("doc_id", pa.string()), ("text", pa.string())]).empty_table()
