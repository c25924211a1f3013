"""The province of a court."""

import re

from extractors.mainland.document.docket import COURT_CODE

_BY_CODE = {
    "京": "北京", "津": "天津", "冀": "河北", "晋": "山西", "内": "内蒙古", "辽": "辽宁", "吉": "吉林", "黑": "黑龙江",
    "沪": "上海", "苏": "江苏", "浙": "浙江", "皖": "安徽", "闽": "福建", "赣": "江西", "鲁": "山东", "豫": "河南",
    "鄂": "湖北", "湘": "湖南", "粤": "广东", "桂": "广西", "琼": "海南", "渝": "重庆", "川": "四川", "黔": "贵州",
    "云": "云南", "藏": "西藏", "陕": "陕西", "甘": "甘肃", "青": "青海", "宁": "宁夏", "新": "新疆", "兵": "新疆",
}  # fmt: skip
_NAMED = re.compile(rf"(?:中华人民共和国)?({'|'.join(_BY_CODE.values())})(?:[省市]|.{{0,3}}自治区|生产|互联网|铁路)")


def province_of(court: str | None, case_id: str | None) -> str | None:
    """From the court's name, else its code in a number issued since 2016; older numbers abbreviate only the town."""
    if named := _NAMED.match(court or ""):
        return named[1]
    coded = COURT_CODE.search(case_id or "")
    return _BY_CODE.get(coded["province"]) if coded else None
