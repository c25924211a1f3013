"""From a few sentences to what the law says of them."""

from datetime import date

from benchmarks.lending_cases import FILED_ON, day
from ljp_engine.lending.assessment import assess
from ljp_engine.lending.lawsuit import read_lawsuits
from ljp_engine.lending.rows import law_tables
from tests.mainland.reading import extract
from warehouse.schema.records import Document
from warehouse.schema.suits.lending import LENDING

ON = date(2027, 1, 4)


def read(text):
    [extraction] = extract(Document("case", text))
    return {table.name: table.from_rows(extraction.rows[table.name]) for table in LENDING.inputs}


def complaint(claims, story, filed_on=FILED_ON):
    prayer = "；".join(f"{number}.判令{claim}" for number, claim in enumerate([*claims, "被告承担诉讼费"], 1))
    return read(
        f"民事起诉状\n原告：秦北辰，男。\n被告：卫东来，男。\n案由：民间借贷纠纷\n诉讼请求：\n{prayer}。\n"
        f"事实与理由：\n{story}\n此致\n青河市人民法院\n具状人：秦北辰\n{day(filed_on) if filed_on else ''}\n"
    )


def rows_of(tables, on=ON):
    applied = law_tables([assess(lawsuit) for lawsuit in read_lawsuits(tables, on)], None)
    return {name: table.to_pylist() for name, table in applied.items()}


def judge(claims, story, filed_on=FILED_ON, on=ON, **tables):
    return rows_of(complaint(claims, story, filed_on) | tables, on)
