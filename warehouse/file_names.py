"""Files are often named after the parties, so such a name is never published: `file-` and a hash of it stand in."""

import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

import pyarrow as pa

from warehouse import erasure
from warehouse.identity import Seen, suffixed
from warehouse.schema.bookkeeping import CORRECTIONS, DOCUMENTS, PREDICTION_HISTORY
from warehouse.schema.catalog import HASHED
from warehouse.schema.ids import parse_jid
from warehouse.staleness import reopen_cases
from warehouse.store import Store, stretches
from warehouse.texts import Texts

_PART = re.compile(r"[^/!:~#]+")
_WITH_SUFFIX = re.compile(r"(.+?)(\.[A-Za-z0-9]{2,7})?", re.DOTALL)
_HASHED = re.compile(r"(?:file-)?[0-9a-f]{8}|[0-9a-f]{32}")
_SUFFIXED_ID = re.compile(r"(.+)~[0-9a-f]{8}", re.DOTALL)


@dataclass(frozen=True)
class FileNames:
    perhaps_personal: Callable[[str], bool]

    def source(self, source: str) -> str:
        """A path, with any member after `!`. Each part is judged alone, and keeps its suffix."""
        return _PART.sub(lambda part: self._file(part[0]), source)

    def doc_id(self, doc_id: str) -> str:
        """An id that was made of a file's name."""
        return _PART.sub(lambda part: self._hidden(part[0]), doc_id)

    def seen(self, seen: Seen) -> Seen:
        if (source := self.source(seen.source)) != seen.source:
            seen = seen._replace(source=source)
        return seen.renamed(self.doc_id(seen.doc_id)) if seen.named_by_file else seen

    @lru_cache(maxsize=64)  # noqa: B019 - an archive's members share their folders, and a run has one instance
    def _file(self, name: str) -> str:
        stem, suffix = parts.groups("") if (parts := _WITH_SUFFIX.fullmatch(name)) else (name, "")
        return self._hidden(stem) + ("" if suffix and self.perhaps_personal(suffix) else suffix)

    def _hidden(self, name: str) -> str:
        if _HASHED.fullmatch(name) or parse_jid(name) or not self.perhaps_personal(name):
            return name
        return f"file-{hashlib.sha256(name.encode('utf-8', 'surrogatepass')).hexdigest()[:8]}"


def hide_stored(store: Store, texts: Texts, names: FileNames) -> None:
    """Do to the stored documents what `names` does to arriving ones, also where their files are gone."""
    queries = (f"SELECT DISTINCT source FROM documents WHERE {some}" for some in stretches(store, DOCUMENTS))
    sources = chain.from_iterable(map(store.column, queries))
    hidden = {source: new for source in sources if (new := names.source(source)) != source}
    if not hidden:
        return
    store.stage("hidden", pa.table({"old": list(hidden), "new": list(hidden.values())}))
    affected = "source IN (SELECT old FROM hidden)"
    sql = f"SELECT doc_id, source, nullif(case_id, doc_id), content_hash IS NULL FROM documents WHERE {affected}"
    ids = {}
    for doc_id, source, case_number, is_refusal in store.rows(sql):
        new = hidden[source] if is_refusal else names.doc_id(doc_id)
        if not is_refusal and (namesake := _SUFFIXED_ID.fullmatch(new)):
            new = suffixed(namesake[1], hidden[source], case_number)
        if new != doc_id:
            ids[doc_id] = new
    with store.transaction():
        store.update(DOCUMENTS, "source = (SELECT new FROM hidden WHERE old = source)", affected)
        _rename(store, texts, ids)
        store.set_counter(erasure.OWED, 1)  # so that the files which hold the names go at once


def _rename(store: Store, texts: Texts, ids: dict[str, str]) -> None:
    old = store.stage_ids("old_ids", ids)
    kept = store.rows(f"SELECT case_id, shard FROM kept WHERE doc_id IN {old} OR duplicate_of IN {old}")
    reopen_cases(store, [case_id for case_id, _ in kept])
    for shard in {shard for _, shard in kept}:
        store.rows("UPDATE kept SET shard = ? WHERE shard = ?", texts.renamed(shard, ids), shard)
    store.stage("renamed", pa.table({"old": pa.array(ids, pa.string()), "new": pa.array(ids.values(), pa.string())}))
    for table in store.catalog.stored.values():
        # A case without a number goes by its document's id, and a sheet's cases by that and `#n`.
        for column in {"doc_id", "case_id", "duplicate_of"}.intersection(table.names):
            own = f"regexp_replace({column}, '#\\d+$', '')" if column == "case_id" else column
            new = f"(SELECT new || {column}[len(old) + 1 :] FROM renamed WHERE old IN ({column}, {own}) LIMIT 1)"
            if column in HASHED.get(table.name, ()):
                new += f", {column}_number = NULL"
            store.rows(f"UPDATE {table.name} SET {column} = {new} WHERE {column} IN {old} OR {own} IN {old}")
    store.fill_hashes()
    for table in (DOCUMENTS, CORRECTIONS, PREDICTION_HISTORY):
        store.touch(table, store.column(f"SELECT DISTINCT part FROM {table.name}"))
