"""`ljp similar` among 200,000 decided plaintiffs or lending cases: the whole command, beside reading their table.

python -m benchmarks.similar_speed [HOME]

The rows and texts of some real judgments are repeated under new ids. HOME is a home that holds such judgments already.
"""

import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from benchmarks.desk_speed import python, timed
from benchmarks.keys import DATA
from benchmarks.measuring import show
from flows import engine
from flows.home import Home
from warehouse.duck import literal
from warehouse.publish import swap
from warehouse.query import query
from warehouse.schema.bookkeeping import PUBLISHED_FILES
from warehouse.store import Store

DECIDED, A_PART, A_SHARD = 200_000, 5000, 500
_TABLES = {
    "factors": ("award_sentences", "appeals", "appeal_awards"),
    "injury_factors": ("award_sentences", "appeals", "appeal_awards"),
    "cases": ("claims", "loans", "claim_findings"),
}
_COMPLAINT = """民事起訴狀
原告　甲○○
被告　乙○○
為請求侵權行為損害賠償事件，依法起訴事：
事實及理由
被告駕駛小客車，未注意車前狀況，撞及原告，致原告受有左側鎖骨骨折之傷害。原告請求精神慰撫金50萬元。
此致　臺灣臺中地方法院
"""


def enlarge(small, home, items):
    """Publish the decided rows of `items`, and what belongs to them, as many times as it takes."""
    decided = f"FROM {items} WHERE status IN ('assessed', 'decided')"
    copies = -(-DECIDED // query(small.published, decided).num_rows)
    (snapshots := home.published / ".snapshots").mkdir(parents=True)
    files = []
    with closing(Store(home.warehouse, home.root, 1024)) as store:
        for name, table in store.catalog.published.items():
            own = f"doc_id IN (SELECT doc_id {decided})"
            wanted = "true" if name.startswith("appeal") else own
            wanted += " OR doc_id IN (SELECT doc_id FROM appeals)" if name == "documents" else ""
            is_needed = name in (items, "documents", *_TABLES[items])
            store.stage("few", query(small.published, f"FROM {name} WHERE {wanted if is_needed else 'false'}"))
            ids = [each for each in table.names if each.endswith(("doc_id", "case_id"))]
            renamed = "REPLACE (" + ", ".join(f"n || '-' || {each} AS {each}" for each in ids) + ")" if ids else ""
            parts = DECIDED // A_PART if is_needed else 1
            for part in range(parts):
                rows = f"SELECT few.* {renamed} FROM range({part}, {copies}, {parts}) t(n), few ORDER BY ALL"
                store.rows(
                    f"COPY ({rows}) TO {literal(snapshots / f'{name}-{part}.pq')} (FORMAT parquet, COMPRESSION zstd)"
                )
                files.append({"table_name": name, "part": part, "file": f"{name}-{part}"})
        store.insert(PUBLISHED_FILES, PUBLISHED_FILES.from_rows(files))
        swap(store, home.published)
    return copies


def enlarge_texts(small, home, items):
    """Shards of the usual size. Only the ids are all there: the texts are real for the first copy alone."""
    texts = pa.concat_tables(pq.read_table(path, columns=["doc_id", "text"]) for path in small.texts.glob("*.parquet"))
    text_of = dict(zip((f"0-{each}" for each in texts["doc_id"].to_pylist()), texts["text"].to_pylist(), strict=True))
    ids = query(home.published, f"SELECT DISTINCT doc_id FROM {items} ORDER BY 1")["doc_id"].to_pylist()
    home.texts.mkdir()
    for start in range(0, len(ids), A_SHARD):
        some = ids[start : start + A_SHARD]
        shard = pa.table({"doc_id": some, "text": [text_of.get(each, "") for each in some]})
        pq.write_table(shard, home.texts / f"{start}.parquet", row_group_size=128, compression="zstd")


def main():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        small = Home.at(sys.argv[1] if sys.argv[1:] else folder / "small")
        if not sys.argv[1:]:
            engine.backfill([DATA / "taiwan/death.zip", DATA / "taiwan/more.zip", DATA / "mainland/lending.csv"], small)
        (complaint := folder / "complaint.txt").write_text(_COMPLAINT, encoding="utf-8")
        for items in _TABLES:
            enlarge(small, home := Home.at(folder / items), items)
            doc_id = query(home.published, f"SELECT min(doc_id) AS id FROM {items}")["id"][0].as_py()
            asked = {"": [doc_id], "--where": [doc_id, "--where", "year > 2015 AND judge NOT NULL"]}
            if items == "injury_factors":
                enlarge_texts(small, home, items)
                asked |= {"--words": [doc_id, "--words", "手術"], "FILE": [complaint]}
            bare = python(
                f"import duckdb; duckdb.sql(\"FROM '{home.published}/{items}/*.parquet'\").to_arrow_table()", 2
            )
            for name, arguments in asked.items():
                ours = timed(sys.executable, "-m", "flows.cli", "similar", *arguments, "--home", home.root, repeats=2)
                show(f"{items} {name}", ours, f"reading the table: {bare}", "2 s CPU")


if __name__ == "__main__":
    main()
