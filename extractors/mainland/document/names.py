"""Personal names that no party block lists, each with the role that the words before it give."""

import re
from collections.abc import Collection, Iterator

from extractors.text.names import finder
from extractors.text.names.foreign import foreign_names
from extractors.text.rules import Rule

SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹"
    "彭曾肖田董袁潘于蒋蔡余杜叶程苏魏吕丁任沈姚卢姜崔钟金方白"
    "萧谭汪廖贾韦邹孟熊秦邱尹薛闫阎侯郝龚邵覃邢聂翟詹耿俞阮柯裴霍冉骆靳鲍喻祁滕缪褚娄窦岑晏瞿佟臧闵邬卞姬栾隋甄虞敖佘"
    "邝胥鄢谌奚冼蔺仝郜阚邰郗宓逯蒯芮逄亓郦裘嵇濮昝倪庞蒲晁邸芦陆范夏雷龙史陶黎贺顾毛武戴莫孔汤温康施牛樊葛齐乔伍颜庄"
    "鲁岳殷兰焦柳舒纪梅凌毕涂苗翁蓝尤辛柴屈饶牟艾穆卓戚仇刁巫寇桑郎巩匡鞠荆冀粟屠禹茅阙钮祝傅赖洪石江甘童贝尧戈廉雍湛"
    "卜狄沙宫迟柏郁冷寿练谈皮鹿段钱严文安易章申左包符季盛谷曲游路蒙华农古吉麦景党卫席米宗桂苟丛池官楼南栗宁乐平欧束宿"
    "商闻盖荣封满阳敬井辜薄付万向常关尚单成管解房简车项连费全应边师查来时权计原利花明"
)
"""The commonest first."""
ROLE_BEFORE = Rule(
    "role_before_name",
    r"(?P<role>原告|被告|担保人|保证人|(?<![见保])证人|代理人|律师)[：（为是系]{0,2}$",
    ["担保人：", "证人", "原告", "被告", "保证人为", "代理人", "律师"],
    ["见证人"],
)
_BEFORE_A_SPEAKER = re.compile(r"\n(?=[审原被法书证第][^\n：]{0,8}：)")
_LABELS = {"保证人": "担保人", "律师": "代理人"}
_LEAST_CHANCE = 0.12
"""Lower than in Taiwan: the model saw fewer documents, and short names are commoner."""
_MOST_PLACES = 20


def find_names(text: str, known: Collection[str]) -> Iterator[tuple[str, str]]:
    """Each new name in cleaned text with its role: 原告, 被告, 担保人, 证人, 代理人, or 某人 for anyone else."""
    text = _BEFORE_A_SPEAKER.sub("。", text).replace("\n", "")
    places = {name: text.find(name) for name in foreign_names(text) if name not in known}
    places |= finder.find_names(text, known, SURNAMES, _LEAST_CHANCE)
    roles_after: dict[int, str] = {}
    for name in sorted(places, key=places.__getitem__):
        start, role = text.find(name), None
        for _ in range(_MOST_PLACES):
            if before := ROLE_BEFORE.search(text, max(start - 5, 0), start):
                role = _LABELS.get(before["role"], before["role"])
            elif text[start - 1] in "、和与及":
                role = roles_after.get(start - 1)
            if role:
                roles_after[start + len(name)] = role
            if role or (start := text.find(name, start + 1)) < 0:
                break
        yield name, role or "某人"
