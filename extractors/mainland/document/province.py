"""The province of a court."""

import re

_BY_CODE = {
    each[0]: each[1:]
    for each in [
        "京北京",
        "津天津",
        "冀河北",
        "晋山西",
        "内内蒙古",
        "辽辽宁",
        "吉吉林",
        "黑黑龙江",
        "沪上海",
        "苏江苏",
        "浙浙江",
        "皖安徽",
        "闽福建",
        "赣江西",
        "鲁山东",
        "豫河南",
        "鄂湖北",
        "湘湖南",
        "粤广东",
        "桂广西",
        "琼海南",
        "渝重庆",
        "川四川",
        "黔贵州",
        "云云南",
        "藏西藏",
        "陕陕西",
        "甘甘肃",
        "青青海",
        "宁宁夏",
        "新新疆",
        "兵新疆",
    ]
}
_NAMED = re.compile(rf"(?:中华人民共和国)?({'|'.join(_BY_CODE.values())})(?:[省市]|.{{0,3}}自治区|生产|互联网|铁路)")
_CODED = re.compile(r"）(.)\d{2,4}[民商]")


def province_of(court: str | None, case_id: str | None) -> str | None:
    """From the court's name, else its code in a number issued since 2016; older numbers abbreviate only the town."""
    if named := _NAMED.match(court or ""):
        return named[1]
    coded = _CODED.search(case_id or "")
    return _BY_CODE.get(coded[1]) if coded else None
