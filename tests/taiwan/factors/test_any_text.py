from hypothesis import given, settings
from hypothesis import strategies as st

from tests.taiwan.factors.documents import death, injury
from warehouse.schema.taiwan import FACTORS, INJURY_FACTORS

WORDS = (
    "原告 被告 被害人 林春雨 林秋風 林長青 伊 渠等 ， 。 、 ； （ ） ： 分別 各 為 之母 名下 無 有 房屋 汽車 "
    "各1筆 十十筆 高中畢業 月薪 3萬 5,000元 000元 至 111年 13月 2月30日 同年月 翌日 所得 死亡時 歲 62 年生 "
    "結婚 住院 出院 接受手術 休養 看護 半年 3個月 受有 骨折 疑似 醫療費 喪葬費 扶養費 ＋ 為有理由 強制險 "
    "已領取 與有過失 應負 30% 七比三 0分之3 勞動能力減損 編號"
)
passages = st.lists(st.sampled_from(WORDS.split()), max_size=40).map("".join)
TYPES = {"BIGINT": int, "DOUBLE": (int, float), "BOOLEAN": bool, "VARCHAR": str}


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(passages, passages, st.sampled_from([("林春雨",), ("林春雨", "林秋風")]))
def test_any_wording_gives_only_columns_of_the_right_type(claims, reasons, plaintiffs):
    for table, read in ((FACTORS, death), (INJURY_FACTORS, injury)):
        types = {column.name: TYPES[column.type] for column in table.columns}
        for row in read(claims, reasons, plaintiffs=plaintiffs):
            for column, value in row.items():
                assert isinstance(value, types[column])
                assert isinstance(value, str) or value >= 0
