"""The judge who signs a judgment: the sole judge, or of a panel the presiding one. Never a clerk or a lay assessor."""

from extractors.text.legible import legible
from extractors.text.rules import Rule, spaced

_LETTER = r"[㐀-鿿\U00020000-\U0003134f]"
_BLANK = r"[^\S\r\n]*"


def _name(*followers: str) -> str:
    """Up to four letters, which may be spaced out, before the end of their line or the next title."""
    return rf"[\s：:]*+(?P<name>(?:{_LETTER}{_BLANK}){{0,4}}?)(?=[\r\n.（(]|$|{spaced(*followers)})"


_AFTER_A_TAIWANESE_NAME = (
    *("法官", "審判長", "陪席", "受命", "書記官", "法院書記官", "中華民國"),
    *("以上", "上為", "上列", "上正", "上開", "右為", "右正", "正本"),
    *("一、", "本件", "本判決", "本正本", "如不服", "如對", "不得", "附表"),
)
TAIWANESE = Rule(
    "a Taiwanese judge's signature",
    rf"中\s*華\s*民\s*國[^，。]{{5,60}}?日(?:(?!法\s*官)[^，。]){{0,120}}+法\s*官{_name(*_AFTER_A_TAIWANESE_NAME)}",
    [f"中華民國113年5月2日民事庭法官歐陽遠岫{after}" for after in ("", "\n某", *_AFTER_A_TAIWANESE_NAME)],
    ["中華民國113年5月2日書記官林遠岫"],
)
_AFTER_A_MAINLAND_NAME = (
    *("审判员", "代理审判员", "助理审判员", "代审判员", "人民陪审员", "陪审员", "法官助理", "书记员", "代书记员"),
    *("二〇", "二○", "二O", "二Ｏ", "二0", "二零", "一九", "20"),
)
MAINLAND = Rule(
    "a mainland judge's signature, in what follows the ruling",
    rf"^(?:(?!审\s*判\s*[长员])[\s\S])*+审\s*判\s*[长员]{_name(*_AFTER_A_MAINLAND_NAME)}",
    [f"审判长欧阳远岫{after}" for after in ("", "\n某", *_AFTER_A_MAINLAND_NAME)],
    ["由审判员林远岫适用简易程序", "人民陪审员林远岫"],
)


def read_judge(signature: Rule, text: str) -> str | None:
    """The first to sign, who presides."""
    signed = signature.search(legible(text))
    name = "".join(signed["name"].split()) if signed else ""
    return name if len(name) > 1 else None
