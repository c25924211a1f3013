"""Invented judgments on road deaths, worded as Taiwan's district courts word theirs and laid out as open data."""

import textwrap
from dataclasses import dataclass

_MASKS = [f"{stem}○○" for stem in "甲乙丙丁戊己庚"]
_COURTS = {"TCDV": "臺中", "TPDV": "臺北", "KSDV": "高雄", "TNDV": "臺南", "CHDV": "彰化", "TYDV": "桃園"}
_WAN = 10_000


@dataclass(frozen=True)
class Relative:
    relation: str
    claimed_wan: int
    awarded_wan: int
    profile: str


@dataclass(frozen=True)
class Story:
    court: str
    victim_age: int
    victim_fault_percent: int
    breach: str
    defendant: str
    relatives: tuple[Relative, ...]


STORIES = (
    Story("TCDV", 68, 0, "疏未注意車前狀況", "高職畢業，擔任貨車司機，月薪約4萬元，名下有汽車1輛", (
        Relative("配偶", 250, 180, "國小畢業，現為家管，名下有房屋1筆、土地2筆"),
        Relative("長子", 200, 120, "大學畢業，任職於科技公司，月薪約6萬元，名下有汽車1輛"),
        Relative("長女", 200, 120, "專科畢業，從事會計工作，月收入約3萬8,000元，名下無財產"),
    )),
    Story("TPDV", 22, 0, "於飲酒後駕車且闖越紅燈", "大學畢業，從事業務工作，月薪約7萬元，名下有房屋1筆、土地1筆", (
        Relative("父", 400, 280, "碩士畢業，擔任工程師，月薪約9萬元，名下有房屋2筆、土地2筆"),
        Relative("母", 400, 280, "大學畢業，擔任教師，月薪約6萬5,000元，名下有投資3筆"),
    )),
    Story("KSDV", 81, 40, "行經無號誌路口未減速慢行", "國中畢業，從事臨時工，月收入約2萬5,000元，名下無財產", (
        Relative("長子", 150, 90, "高中畢業，已退休，名下有土地3筆"),
        Relative("次子", 150, 90, "高職畢業，經營小吃店，月收入約5萬元，名下有汽車1輛"),
        Relative("長女", 150, 90, "國中畢業，現為家管，名下無不動產"),
        Relative("次女", 150, 90, "專科畢業，擔任護理師，月薪約4萬5,000元，名下有房屋1筆"),
    )),
    Story("TNDV", 45, 30, "轉彎車未讓直行車先行", "高中畢業，擔任作業員，月薪約3萬元，名下有機車1輛", (
        Relative("配偶", 300, 200, "高職畢業，從事美髮工作，月收入約3萬元，育有2名未成年子女"),
        Relative("母", 200, 150, "不識字，無業，名下無財產"),
    )),
    Story("CHDV", 74, 20, "疏未保持安全間隔", "國小畢業，務農，月收入約2萬元，名下有田賦2筆", (
        Relative("長女", 120, 100, "高中畢業，擔任清潔人員，月薪約2萬7,000元，名下無財產"),
    )),
    Story("TYDV", 19, 30, "超速行駛", "高職肄業，擔任聯結車司機，月薪約5萬5,000元，名下有汽車1輛", (
        Relative("父", 300, 200, "高中畢業，從事水電工作，月收入約5萬元，名下有房屋1筆、土地1筆"),
        Relative("母", 300, 200, "高職畢業，擔任店員，月薪約2萬8,000元，名下無不動產"),
    )),
    Story("TCDV", 57, 0, "逆向駛入來車道", "大學肄業，目前無業，名下無財產", (
        Relative("配偶", 200, 200, "專科畢業，任職於銀行，月薪約5萬元，名下有房屋1筆、土地1筆"),
        Relative("長子", 150, 150, "碩士畢業，擔任工程師，月薪約7萬元，名下有汽車1輛"),
    )),
    Story("TPDV", 86, 0, "行近行人穿越道未暫停讓行人先行", "專科畢業，擔任計程車司機，月收入約3萬5,000元", (
        Relative("配偶", 200, 150, "初中畢業，已退休，名下有房屋1筆、土地1筆"),
        Relative("長女", 180, 100, "大學畢業，已退休，名下有投資5筆"),
    )),
    Story("KSDV", 33, 50, "變換車道未注意後方來車", "高中畢業，從事外送工作，月收入約3萬2,000元，名下有機車1輛", (
        Relative("母", 350, 180, "國中畢業，擔任看護，月收入約3萬元，名下無財產"),
    )),
    Story("TNDV", 63, 0, "開啟車門未注意往來車輛", "碩士畢業，擔任經理，月薪約12萬元，名下有房屋2筆、土地3筆", (
        Relative("配偶", 500, 220, "高中畢業，已退休，名下有房屋1筆、土地1筆"),
        Relative("長女", 300, 150, "大學畢業，擔任公務員，月薪約5萬2,000元，名下有汽車1輛"),
        Relative("次女", 300, 150, "大學畢業，從事設計工作，月薪約4萬元，名下無不動產"),
    )),
    Story("CHDV", 9, 0, "倒車時疏未注意車後行人", "國中畢業，擔任砂石車司機，月薪約5萬元，名下無不動產", (
        Relative("父", 450, 300, "大學畢業，經營機車行，月收入約6萬元，名下有房屋1筆、土地1筆"),
        Relative("母", 450, 300, "大學畢業，現為家管，名下有汽車1輛"),
    )),
    Story("TYDV", 77, 60, "夜間行車疏未注意車前狀況", "大學畢業，擔任技術員，月薪約4萬2,000元，名下有汽車1輛", (
        Relative("長子", 100, 80, "高職畢業，擔任保全，月薪約3萬3,000元，名下無財產"),
        Relative("次子", 100, 80, "高中畢業，目前無業，名下無財產"),
    )),
)  # fmt: skip


def record(story: Story, number: int) -> dict[str, str]:
    """The story as an open-data document. The docket 示 is no court's, so no real JID can be the same."""
    month = number % 12 + 1
    day = f"2024{month:02}15"
    return {
        "JID": f"{story.court},112,示訴,{number},{day},1",
        "JYEAR": "112",
        "JCASE": "示訴",
        "JNO": str(number),
        "JDATE": day,
        "JTITLE": "損害賠償" if number % 4 == 0 else "侵權行為損害賠償（交通）",
        "JFULL": "\r\n".join(_lines(story, number, f"中　　華　　民　　國　　113 　年　　{month} 　　月　　15　　日")),
    }


def _lines(story: Story, number: int, dated: str) -> list[str]:
    relatives = list(zip(_MASKS, story.relatives, strict=False))
    defendant, victim = _MASKS[len(relatives)], _MASKS[len(relatives) + 1]
    share = 100 - story.victim_fault_percent
    due = "、".join(f"原告{name}新臺幣{r.awarded_wan * _WAN * share // 100:,}元" for name, r in relatives)
    asked = "、".join(f"原告{name}{r.claimed_wan}萬元" for name, r in relatives)
    fixed = "、".join(f"原告{name}{r.awarded_wan}萬元" for name, r in relatives)
    kin = "，".join(f"原告{name}為{victim}之{r.relation}" for name, r in relatives)
    profiles = "；".join(f"原告{name}為{r.profile}" for name, r in relatives)
    interest = "及均自起訴狀繕本送達翌日起至清償日止，按年息百分之5計算之利息"
    fault = (
        f"{victim}就本件事故之發生亦與有過失，本院衡酌雙方違規情節，認被告應負{share}%之過失責任，"
        f"{victim}應負{story.victim_fault_percent}%之過失責任，爰依民法第217條第1項減輕被告之賠償金額。"
        if story.victim_fault_percent
        else f"被告雖抗辯{victim}與有過失，惟未舉證以實其說，自不足採。"
    )
    head = [
        f"臺灣{_COURTS[story.court]}地方法院民事判決",
        f"112年度示訴字第{number}號",
        *(f"{'　　　　　' if place else '原　　　告'}　{name}" for place, (name, _) in enumerate(relatives)),
        f"被　　　告　{defendant}",
    ]
    paragraphs = [
        "上列當事人間請求侵權行為損害賠償事件，經本院刑事庭裁定移送前來，本院言詞辯論終結，判決如下：",
        "　　主　　文",
        f"被告應給付{due}，{interest}。",
        "原告其餘之訴駁回。",
        "　　事實及理由",
        f"一、原告主張：被告於民國111年3月8日上午7時許，駕駛自用小客車行經市區道路，{story.breach}，撞及被害人"
        f"{victim}，致{victim}受有顱內出血等傷害，經送醫急救仍不治死亡。{kin}，遭此變故，精神上痛苦不堪，"
        f"爰依民法第184條第1項、第191條之2、第194條規定，請求精神慰撫金{asked}等語。並聲明：被告應給付{asked}，{interest}。",
        "二、被告則以：對於本件車禍之發生不爭執，惟原告請求之精神慰撫金過高等語，資為抗辯。並聲明：原告之訴駁回。",
        "三、得心證之理由：",
        f"㈠原告主張被告於上開時地駕車，{story.breach}，致{victim}死亡之事實，有道路交通事故現場圖、相驗屍體證明書在卷"
        "可稽，且為被告所不爭執，堪信為真實，被告自應負侵權行為損害賠償責任。",
        "㈡按不法侵害他人致死者，被害人之父、母、子、女及配偶，雖非財產上之損害，亦得請求賠償相當之金額，民法第194條"
        f"定有明文。查{victim}死亡時年{story.victim_age}歲，原告驟失至親，精神上自受有相當之痛苦。本院審酌{profiles}；"
        f"被告為{story.defendant}，及兩造之身分、地位、經濟狀況與被告過失情節等一切情狀，認原告得請求之精神慰撫金，"
        f"以{fixed}為適當，逾此部分之請求，則屬過高。",
        f"㈢{fault}",
        "四、綜上所述，原告依侵權行為之法律關係，請求被告給付如主文第1項所示，為有理由，應予准許；逾此範圍之請求，應予駁回。",
    ]
    # Courts wrap their lines inside words and numbers.
    return [*head, *(line for text in paragraphs for line in textwrap.wrap(text, 29)), dated]
