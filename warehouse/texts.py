"""The kept documents' full texts, in owner-only Parquet shards: erasing one text rewrites one shard."""

import errno
import secrets
import shutil
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from warehouse.files import remove_unfinished, whole_file
from warehouse.schema.records import Document

_SCHEMA = pa.schema(
    [(name, pa.string()) for name in ("doc_id", "text", "form", "title", "cause", "procedure", "court", "case_number")]
    + [("decided_on", pa.date32()), ("file_name", pa.string()), ("named_by_file", pa.bool_())]
    + [("content_hash", pa.string())]
)
_FIELDS = _SCHEMA.names[:-1]
_TEXTS_A_GROUP = 128
_DAMAGED = ".damaged"
_UNREADABLE = (OSError, pa.ArrowInvalid)


class Texts:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def adopt(self, written: Path, doc_ids: Mapping[int, str]) -> str:
        """Take these rows of a shard from `write_shard`, under these ids, and return the name that they have here.

        It is swept away unless the warehouse comes to refer to it.
        """
        shard, rows = _new_name(), sorted(doc_ids)
        self.folder.mkdir(mode=0o700, exist_ok=True)
        with pq.ParquetFile(written) as file:
            if dict(enumerate(file.read(["doc_id"])["doc_id"].to_pylist())) != doc_ids:
                _write(
                    self.folder / shard,
                    file.read().take(rows).set_column(0, "doc_id", pa.array(map(doc_ids.get, rows))),
                )
                return shard
        with whole_file(self.folder / shard) as draft:
            shutil.move(written, draft)
        return shard

    def read(self, shard: str, doc_ids: Collection[str]) -> list[Document]:
        """No document if the shard is lost. Only the writer may call this."""
        with self._setting_aside(shard):
            return self.read_or_raise(shard, doc_ids)
        return []

    def read_or_raise(self, shard: str, doc_ids: Collection[str]) -> list[Document]:
        """For workers, which cannot tell a lost shard from one that is out of their reach."""
        return _documents(self._rows(shard, doc_ids))

    def find(self, doc_id: str, content_hash: str) -> Document | None:
        """The text behind a published row. Needs no warehouse, so it works while a run writes."""
        for path in self.folder.glob("*.parquet"):
            try:
                rows = self._rows(path.name, {doc_id})
            except _UNREADABLE as error:
                if not _is_loss(error):
                    raise
                continue
            if content_hash in rows["content_hash"].to_pylist():
                return _documents(rows)[0]
        return None

    def count(self, shard: str) -> int | None:
        """None if the shard is lost. Only the writer may call this."""
        with self._setting_aside(shard):
            return int(pq.read_metadata(self.folder / shard).num_rows)
        return None

    def remove_damaged(self) -> None:
        for path in self.folder.glob(f"*{_DAMAGED}"):
            path.unlink()

    def remove_others(self, shards: Collection[str]) -> None:
        remove_unfinished(self.folder)
        for path in self.folder.glob("*.parquet"):
            if path.name not in shards:
                path.unlink()

    def keep_only(self, shard: str, doc_ids: Collection[str]) -> None:
        with self._setting_aside(shard):
            rows = self._rows(shard, doc_ids)
        if (self.folder / shard).exists():
            _write(self.folder / shard, rows)

    def renamed(self, shard: str, new_ids: Mapping[str, str]) -> str:
        """Write a copy in which these documents have their new ids, and return its name; a lost shard's own."""
        with self._setting_aside(shard):
            rows = pq.read_table(self.folder / shard)
        if not (self.folder / shard).exists():
            return shard
        ids = [new_ids.get(doc_id, doc_id) for doc_id in rows["doc_id"].to_pylist()]
        _write(self.folder / (copy := _new_name()), rows.set_column(0, "doc_id", pa.array(ids)))
        return copy

    @contextmanager
    def _setting_aside(self, shard: str) -> Iterator[None]:
        """Skip the rest of the block if the shard is gone or damaged. A damaged one is renamed, and so is gone too."""
        try:
            yield
        except _UNREADABLE as error:
            if not _is_loss(error):
                raise
            with suppress(FileNotFoundError):
                (self.folder / shard).rename(self.folder / f"{shard}{_DAMAGED}")

    def _rows(self, shard: str, doc_ids: Collection[str]) -> pa.Table:
        wanted = set(doc_ids)
        with pq.ParquetFile(self.folder / shard, page_checksum_verification=True) as file:
            ids = file.read(["doc_id"])["doc_id"].to_pylist()
            positions = [position for position, doc_id in enumerate(ids) if doc_id in wanted]
            groups = sorted({position // _TEXTS_A_GROUP for position in positions})
            rows = file.read_row_groups(groups)
        return rows.filter(pa.array([doc_id in wanted for doc_id in rows["doc_id"].to_pylist()], pa.bool_()))


def write_shard(path: Path, documents: Sequence[Document], content_hashes: Sequence[str]) -> None:
    columns = [[getattr(document, name) for document in documents] for name in _FIELDS]
    _write(path, pa.table([*columns, content_hashes], schema=_SCHEMA))


def _write(path: Path, rows: pa.Table) -> None:
    with whole_file(path, mode=0o600) as draft:
        pq.write_table(
            rows,
            draft,
            row_group_size=_TEXTS_A_GROUP,
            compression="zstd",
            use_dictionary=False,
            write_statistics=False,
            write_page_checksum=True,
        )


def _new_name() -> str:
    return f"{secrets.token_hex(12)}.parquet"


def _is_loss(error: Exception) -> bool:
    """Arrow reports bad content without an errno. With one, as for a permission, the file itself may be sound."""
    return getattr(error, "errno", None) in (None, errno.ENOENT)


def _documents(rows: pa.Table) -> list[Document]:
    return [Document(**row) for row in rows.select(_FIELDS).to_pylist()]
