"""Sheets, folders of complaints and a large home for `desk_speed`."""

import random
from contextlib import closing
from itertools import cycle, islice

import pyarrow as pa
import pyarrow.parquet as pq

from benchmarks.complaints import complaint_of
from benchmarks.keys import DATA
from warehouse.duck import literal
from warehouse.publish import swap
from warehouse.query import query
from warehouse.schema.bookkeeping import PUBLISHED_FILES
from warehouse.store import Store

DECIDED = 200_000
_PARTS, _A_SHARD = 40, 500
_SEARCHED = {
    "documents", "factors", "injury_factors", "damages_predictions", "injury_predictions", "accounts", "heads",
    "account_predictions", "head_predictions", "award_sentences", "appeals", "appeal_awards",
    "cases", "claims", "loans", "claim_findings", "claim_predictions", "debts",
}  # fmt: skip
"""The tables that a search or the report reads whole. Of the others, only the first copy has rows."""


def write_bereaved(path, plaintiffs):
    draw = random.Random(0).randint
    rows = (
        f"{case},{relation},{draw(100, 400)}萬,{age},{age - younger},{supporters},30%,66萬"
        for case, age in enumerate(draw(30, 90) for _ in range(plaintiffs))
        for relation, younger, supporters in (("配偶", 2, 3), ("長子", 27, ""), ("長女", 29, ""))
    )
    header = "案件,關係,請求金額,被害人年齡,原告年齡,扶養義務人數,被害人過失,強制險"
    path.write_text("\n".join([header, *islice(rows, plaintiffs)]), encoding="utf-8")
    return path


def write_injured(path, diagnoses):
    draw = random.Random(0).randint
    rows = [
        f"{case},{diagnosis},{draw(5, 200)}萬," + ",".join(str(draw(1000, 300_000)) for _ in range(4))
        for case, diagnosis in enumerate(diagnoses)
    ]
    path.write_text("\n".join(["案件,傷勢,請求慰撫金,醫療費,看護費,不能工作損失,強制險", *rows]), encoding="utf-8")
    return path


def short_diagnoses(count):
    chance = random.Random(0)
    injuries = [side + site + kind for side in "左右" for site in ("膝", "脛骨", "手") for kind in ("骨折", "挫傷")]
    return ["、".join(chance.sample(injuries, chance.randint(1, 4))) for _ in range(count)]


def real_diagnoses(home, count):
    stored = query(home.published, "SELECT injury_description FROM injury_factors WHERE injuries > 0 ORDER BY ALL")
    return [each.replace(" ", "") for each in random.Random(0).choices(stored[0].to_pylist(), k=count)]


def write_taiwanese_complaints(folder, home, count):
    """Real judgments over an injury, each cut down to the plaintiff's case."""
    texts = dict(zip(*_texts(home).select(["doc_id", "text"]).to_pydict().values(), strict=True))
    ids = query(home.published, "SELECT DISTINCT doc_id FROM injury_factors ORDER BY md5(doc_id)")[0].to_pylist()
    cut = filter(None, (complaint_of(texts[doc_id]) for doc_id in ids))
    in_scope = (text for text in cut if all(word in text for word in ("慰撫金", "駕駛", "骨折")))
    return _write(folder, ("民事起訴狀\n" + text.split("\n", 2)[-1] for text in islice(cycle(in_scope), count)))


def write_lending_complaints(folder, count):
    paths = sorted(
        path for path in (DATA / "mainland/law-cases").glob("*.txt") if not path.name.startswith(("h_", "cd_"))
    )
    texts = islice(cycle(path.read_text(encoding="utf-8") for path in paths), count)
    return _write(folder, (f"{text}\n附：证据{number}份" for number, text in enumerate(texts)))


def enlarge(small, home):
    """Publish a home's rows under new ids, until it has `DECIDED` injured plaintiffs and as many lending cases."""
    (snapshots := home.published / ".snapshots").mkdir(parents=True)
    injured, lent = (
        -(-DECIDED // query(small.published, f"SELECT 1 FROM {items} WHERE status IN ('assessed', 'decided')").num_rows)
        for items in ("injury_factors", "cases")
    )
    files = []
    with closing(Store(home.warehouse, home.root, 1024)) as store:
        for name, table in store.catalog.published.items():
            copies = f"if(doc_id IN (SELECT doc_id FROM cases), {lent}, {injured})" if name in _SEARCHED else "1"
            store.stage("few", query(small.published, f"SELECT *, {copies} AS copies FROM {name}"))
            ids = [each for each in table.names if each.endswith(("doc_id", "case_id"))]
            renamed = "REPLACE (" + ", ".join(f"n || '-' || {each} AS {each}" for each in ids) + ")" if ids else ""
            for part in range(_PARTS if name in _SEARCHED else 1):
                numbers = f"range({part}, {max(injured, lent)}, {_PARTS}) t(n)"
                rows = f"SELECT few.* EXCLUDE (copies) {renamed} FROM {numbers}, few WHERE n < copies ORDER BY 1"
                path = literal(snapshots / f"{name}-{part}.pq")
                store.rows(f"COPY ({rows}) TO {path} (FORMAT parquet, COMPRESSION zstd)")
                files.append({"table_name": name, "part": part, "file": f"{name}-{part}"})
        store.insert(PUBLISHED_FILES, PUBLISHED_FILES.from_rows(files))
        swap(store, home.published)
    _enlarge_texts(small, home)


def _enlarge_texts(small, home):
    """The injuries' judgments, in shards of the usual size. All the ids are there, but only the first copy's texts.

    A search therefore looks through dozens of empty copies for each hit, and opens more shards than in a real home.
    """
    texts = _texts(small)
    places = {f"0-{doc_id}": place for place, doc_id in enumerate(texts["doc_id"].to_pylist())}
    ids = query(home.published, "SELECT DISTINCT doc_id FROM injury_factors ORDER BY 1")[0].to_pylist()
    home.texts.mkdir()
    for start in range(0, len(ids), _A_SHARD):
        some = ids[start : start + _A_SHARD]
        shard = texts.take(pa.array(map(places.get, some), pa.int64())).set_column(0, "doc_id", pa.array(some))
        pq.write_table(shard, home.texts / f"{start}.parquet", row_group_size=128, compression="zstd")


def _texts(home):
    return pa.concat_tables(map(pq.read_table, home.texts.glob("*.parquet"))).combine_chunks()


def _write(folder, texts):
    folder.mkdir()
    for number, text in enumerate(texts):
        (folder / f"{number}.txt").write_text(text, encoding="utf-8")
    return folder
