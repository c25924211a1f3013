"""Invented complaints in the styles that lawyers and lay people write, each with what it claims."""

import pytest

from tests.taiwan.accounts.suits import accounts

HURT = "被告於民國113年3月5日駕駛自用小客車，撞及原告騎乘之機車，致原告受有左脛骨骨折之傷害。"
KILLED = "被告於民國113年3月5日駕駛營業大貨車，未禮讓行人，撞及被害人林長青，林長青經送醫不治死亡。"
INTEREST = "及自起訴狀繕本送達翌日起至清償日止，按年息百分之五計算之利息。"
FAMILY = ("王美惠", "林春雨", "林秋風")


def filed(prayer, facts, *, plaintiffs=("林春雨",), title="民事起訴狀", annex=""):
    caption = "".join(f"原　　告　{name}　住臺中市西區\n" for name in plaintiffs)
    return (
        f"{title}\n{caption}被　　告　李四海　住臺中市北區\n為請求侵權行為損害賠償事件，依法提起訴訟事：\n"
        f"訴之聲明\n一、{prayer}\n二、訴訟費用由被告負擔。\n三、原告願供擔保，請准宣告假執行。\n"
        f"事實及理由\n{facts}\n此　致\n臺灣臺中地方法院　公鑒\n{annex}中華民國114年1月6日\n具狀人　{plaintiffs[0]}\n"
    )


ATTACHED = "刑事附帶民事起訴狀"
COMPLAINTS = {
    "numbered items with their calculations": (
        filed(
            f"被告應給付原告新臺幣（下同）1,093,770元，{INTEREST}",
            f"一、{HURT}\n二、請求項目如下：\n（一）醫療費用86,420元：原告於臺中榮總支出79,300元，於診所支出7,120元（原證3）。\n"
            "（二）看護費用216,000元：醫囑需專人照顧3個月，以每日2,400元計算（計算式：2,400元×90日＝216,000元）。\n"
            "（三）就醫交通費9,600元：回診16次，單趟300元。\n（四）不能工作之損失252,000元：原告月薪42,000元，休養6個月。\n"
            "（五）機車修理費29,750元（零件24,750元、工資5,000元）。\n（六）精神慰撫金500,000元。\n三、以上合計1,093,770元。",
        ),
        ["prayed 1093770 medical 86420 care 216000 transport 9600 lost_earnings 252000 property 29750 solatium 500000"],
    ),
    "increased needs as a heading": (
        filed(
            f"被告應給付原告新臺幣82萬5,380元，{INTEREST}",
            f"一、{HURT}\n二、損害如下：\n１、醫藥費：6萬2,180元。\n２、增加生活上之需要：16萬3,200元。\n"
            "⑴住院及出院後由母親看護60日，每日2,500元，計15萬元。\n⑵往返醫院之計程車資8,400元。\n⑶購買輪椅、助行器4,800元。\n"
            "３、非財產上損害：原告身心痛苦異常，請求60萬元。",
            title=ATTACHED,
        ),
        ["prayed 825380 medical 66980 care 150000 transport 8400 solatium 600000"],
    ),
    "insurance deducted": (
        filed(
            f"被告應給付原告新臺幣3,197,911元，{INTEREST}",
            f"一、{HURT}\n二、原告已支出醫療費用153,266元，將來拔除鋼釘尚需手術費50,000元，除疤預估120,000元。\n"
            "三、原告經鑑定勞動能力減損18%，以月薪45,000元計算至65歲，依霍夫曼式計算法扣除中間利息，得一次請求1,962,105元。\n"
            "四、原告請求精神慰撫金1,000,000元。\n五、以上共計3,285,371元，扣除原告已領取之強制汽車責任保險金87,460元後，"
            "被告尚應給付3,197,911元。",
        ),
        ["prayed 3197911 medical 323266 lost_capacity 1962105 solatium 1000000 insurance 87460"],
    ),
    "a table in the text": (
        filed(
            f"被告應給付原告新臺幣612,950元，{INTEREST}",
            f"一、{HURT}\n二、原告所受損害如下表：\n編號\t項目\t金額（元）\t證據\n1\t醫療費用\t45,300\t原證2\n"
            "2\t看護費用\t72,000\t原證3\n3\t交通費用\t850\t原證4\n4\t薪資損失\t94,800\t原證5\n5\t精神慰撫金\t400,000\t\n合計\t\t612,950",
        ),
        ["prayed 612950 medical 45300 care 72000 transport 850 lost_earnings 94800 solatium 400000"],
    ),
    "a ruled table without commas": (
        filed(
            f"被告應給付原告新臺幣377400元，{INTEREST}",
            f"一、{HURT}\n二、請求明細：\n| 項目 | 金額 |\n|---|---|\n| 醫療費 | 23400 |\n| 看護費 | 36000 |\n"
            "| 機車維修 | 18000 |\n| 慰撫金 | 300000 |\n| 總計 | 377400 |",
        ),
        ["prayed 377400 medical 23400 care 36000 property 18000 solatium 300000"],
    ),
    "a table in an annex": (
        filed(
            f"被告應給付原告新臺幣741,260元，{INTEREST}",
            f"一、{HURT}\n二、原告因此受有如附表所示之損害，爰依民法第184條、第193條、第195條請求賠償。",
            annex="附表：\n編號 項目 金額 說明\n1 醫療費用 58,760元 收據12紙\n2 看護費用 66,000元 每日2,200元×30日\n"
            "3 工作損失 114,000元 每月38,000元×3月\n4 安全帽及眼鏡 2,500元\n5 精神慰撫金 500,000元\n合計 741,260元\n",
        ),
        ["prayed 741260 medical 58760 care 66000 lost_earnings 114000 property 2500 solatium 500000"],
    ),
    "a lay person's words": (
        filed(
            f"被告應賠償原告新台幣30萬元整，{INTEREST}",
            f"{HURT}我看醫生花了3萬5千元，修機車花了1萬5千元，兩個月沒辦法上班少領薪水7萬元，另外要求精神賠償18萬元，總共30萬元。",
            title=ATTACHED,
        ),
        ["prayed 300000 medical 35000 property 15000 lost_earnings 70000 solatium 180000"],
    ),
    "formal numerals": (
        filed(
            f"被告應給付原告新臺幣玖拾陸萬捌仟伍佰元，{INTEREST}",
            f"一、{HURT}\n二、計支出醫療費用肆萬捌仟伍佰元、看護費用壹拾貳萬元，並請求慰撫金捌拾萬元。",
        ),
        ["prayed 968500 medical 48500 care 120000 solatium 800000"],
    ),
    "own fault conceded and a part paid": (
        filed(
            f"被告應給付原告新臺幣426,200元，{INTEREST}",
            f"一、{HURT}\n二、原告受有醫療費用90,000元、看護費用60,000元、工作損失160,000元及精神慰撫金456,000元之損害，合計766,000元。\n"
            "三、原告自認應負30%之過失責任，被告應賠償536,200元，再扣除強制險理賠80,000元及被告已給付之30,000元，尚應給付426,200元。",
        ),
        ["prayed 426200 medical 90000 care 60000 lost_earnings 160000 solatium 456000 insurance 80000 paid 30000"],
    ),
    "only a part is prayed for": (
        filed(
            f"被告應給付原告新臺幣500萬元，{INTEREST}",
            f"一、{HURT}\n二、㈠已支出醫療費用412,338元。\n㈡已支出看護費用540,000元。\n"
            "㈢將來看護費用：原告終身需人照顧，每月35,000元，依平均餘命及霍夫曼係數計算為6,871,204元。\n"
            "㈣將來尿布、管灌食品等耗材：每月5,000元，計981,600元。\n㈤慰撫金200萬元。\n三、以上合計10,805,142元，原告先為一部請求500萬元。",
        ),
        ["prayed 5000000 medical 1393938 care 7411204 solatium 2000000"],
    ),
    "a death, plaintiff by plaintiff": (
        filed(
            f"被告應給付原告王美惠新臺幣（下同）3,612,480元、原告林春雨2,386,500元、原告林秋風2,000,000元，{INTEREST}",
            f"一、{KILLED}原告王美惠為林長青之配偶，原告林春雨、林秋風為其子女。\n二、原告王美惠部分：\n１．醫療費用12,480元。\n"
            "２．扶養費1,100,000元。\n３．精神慰撫金2,500,000元。\n三、原告林春雨部分：\n１．殯葬費386,500元。\n２．精神慰撫金2,000,000元。\n"
            "四、原告林秋風部分：精神慰撫金2,000,000元。",
            plaintiffs=FAMILY,
            title=ATTACHED,
        ),
        [
            "prayed 3612480 medical 12480 support 1100000 solatium 2500000",
            "prayed 2386500 funeral 386500 solatium 2000000",
            "prayed 2000000 solatium 2000000",
        ],
    ),
    "a death, head by head, with insurance shared": (
        filed(
            f"被告應給付原告王美惠2,587,654元，給付原告林春雨、林秋風各833,333元，{INTEREST}",
            f"一、{KILLED}原告王美惠為林長青之配偶，原告林春雨、林秋風為其子女。\n二、（一）喪葬費：原告王美惠支出420,000元。\n"
            "（二）扶養費：原告王美惠依臺中市每人每月消費支出26,957元計算，得請求834,320元。\n"
            "（三）慰撫金：原告王美惠請求200萬元，原告林春雨、林秋風各請求150萬元。\n"
            "三、原告已領取強制險死亡給付200萬元，王美惠分得666,666元，林春雨、林秋風各分得666,667元，應予扣除。",
            plaintiffs=FAMILY,
        ),
        [
            "prayed 2587654 funeral 420000 support 834320 solatium 2000000 insurance 666666",
            *["prayed 833333 solatium 1500000 insurance 666667"] * 2,
        ],
    ),
    "a death, with a row for each plaintiff": (
        filed(
            f"被告應給付原告各如附表「合計」欄所示之金額，{INTEREST}",
            f"一、{KILLED}原告王美惠為林長青之配偶，原告林春雨、林秋風為其子女。\n二、原告請求之殯葬費、扶養費及精神慰撫金如附表所示。",
            plaintiffs=FAMILY,
            annex="附表（新臺幣）\n原告\t殯葬費\t扶養費\t精神慰撫金\t合計\n王美惠\t350,000\t912,345\t2,000,000\t3,262,345\n"
            "林春雨\t0\t456,780\t1,500,000\t1,956,780\n林秋風\t0\t0\t1,500,000\t1,500,000\n",
        ),
        [
            "prayed 3262345 funeral 350000 support 912345 solatium 2000000",
            "prayed 1956780 support 456780 solatium 1500000",
            "prayed 1500000 solatium 1500000",
        ],
    ),
    "a death, with costs borne together": (
        filed(
            f"被告應給付原告林春雨、林秋風各新臺幣1,715,000元，{INTEREST}",
            f"一、{KILLED}原告均為林長青之子女。\n二、原告共同支出急救醫療費30,000元及殯葬費400,000元，由原告二人平均分擔。\n"
            "三、原告驟失父親，各請求精神慰撫金150萬元。",
            plaintiffs=FAMILY[1:],
        ),
        ["prayed 1715000 medical 15000 funeral 200000 solatium 1500000"] * 2,
    ),
    "a rider and a passenger": (
        filed(
            f"被告應給付原告林春雨新臺幣268,900元，{INTEREST}\n被告應給付原告林秋風新臺幣93,150元，{INTEREST}",
            "一、被告於113年3月5日駕駛自用小客車闖紅燈，撞及原告林春雨騎乘並搭載原告林秋風之機車，致林春雨受有鎖骨骨折、林秋風受有多處擦挫傷等傷害。\n"
            "二、原告林春雨、林秋風分別支出醫療費用41,200元、3,150元，並分別受有薪資損失60,000元、10,000元。"
            "林春雨另支出機車修復費用14,700元、車禍鑑定費3,000元。\n三、原告林春雨、林秋風依序請求慰撫金15萬元、8萬元。",
            plaintiffs=FAMILY[1:],
        ),
        [
            "prayed 268900 medical 41200 lost_earnings 60000 property 14700 other 3000 solatium 150000",
            "prayed 93150 medical 3150 lost_earnings 10000 solatium 80000",
        ],
    ),
    "equal sums under several heads": (
        filed(
            f"被告應給付原告NT$500,000，{INTEREST}",
            f"一、{HURT}\n二、請求金額：\n・醫療費用：NT$100,000\n・後續復健費用：NT$100,000\n・看護費用：NT$100,000\n・精神慰撫金：NT$200,000",
        ),
        ["prayed 500000 medical 200000 care 100000 solatium 200000"],
    ),
}


def summary(account):
    sums = {head: claimed for head, (claimed, _) in account["heads"].items()}
    sums |= {label: account.get(f"{label}_received_twd") for label in ("insurance", "paid")}
    return {name: value for name, value in ({"prayed": account.get("prayed_twd")} | sums).items() if value}


@pytest.mark.parametrize("style", COMPLAINTS)
def test_a_complaint_is_read_whole(style):
    text, expected = COMPLAINTS[style]
    pairs = [line.split() for line in expected]
    assert [summary(account) for account in accounts(text)] == [
        dict(zip(words[::2], map(int, words[1::2]), strict=True)) for words in pairs
    ]
