"""Sums add up under any heads: which head each goes to, and when a value is left null rather than guessed."""

from tests.taiwan.accounts.suits import KILLED, TWO, accounts, judgment, pick, read


def heads(account):
    return {head: tuple(sums) for head, sums in account["heads"].items()}


def test_increased_needs_go_to_the_head_that_they_pay_for():
    (account,) = accounts(
        judgment(
            "被告應給付原告263,500元",
            "原告支出醫療費用21,500元，並請求精神慰撫金300,000元。原告另請求增加生活上需要42,000元：住院期間僱人看護21日。"
            "並聲明：被告應給付原告363,500元",
            "㈠醫療費用21,500元，應予准許。㈡增加生活上需要42,000元部分：原告確有受看護之必要，應予准許。"
            "㈢精神慰撫金以200,000元為適當",
        )
    )
    assert heads(account)["care"] == (42_000, 42_000)
    assert heads(account)["medical"] == (21_500, 21_500)


def test_a_subtotal_gives_way_to_the_claims_that_make_it_up():
    (account,) = accounts(
        judgment(
            "被告應給付原告257,830元",
            "原告支出看護費用48,000元、交通費用6,400元、輔具費用3,430元，並請求精神慰撫金300,000元。"
            "並聲明：被告應給付原告357,830元",
            "㈠增加生活上需要部分：均為被告所不爭執，共計57,830元，應予准許。㈡精神慰撫金以200,000元為適當",
        )
    )
    assert pick(heads(account), ("care", "transport")) == {"care": (48_000, 48_000), "transport": (6400, 6400)}


def test_earnings_that_the_court_calls_capacity_answer_the_claim():
    (account,) = accounts(
        judgment(
            "被告應給付原告176,500元",
            "原告受有薪資損失90,000元，並請求精神慰撫金300,000元。並聲明：被告應給付原告390,000元",
            "㈠減少勞動能力之損害：原告休養三個月，得請求76,500元，應予准許。㈡精神慰撫金以100,000元為適當",
        )
    )
    assert heads(account) == {"lost_earnings": (90_000, 76_500), "solatium": (300_000, 100_000)}


def test_a_familys_insurance_is_deducted_once():
    text = judgment(
        "原告之訴駁回",
        "原告各請求精神慰撫金1,500,000元。並聲明：被告應給付原告各1,500,000元",
        "精神慰撫金各以800,000元為適當。原告已受領強制險給付200萬元，應予扣除，扣除後已無餘額",
        facts=KILLED,
        plaintiffs=TWO,
    )
    assert [account["insurance_twd"] for account in accounts(text)] == [1_000_000] * 2


def test_a_misspelt_order_is_null_and_not_nothing():
    text = judgment(
        "被告應給付原告林春雨參拾萬元。被告應給付原告林秋風壹佰貳拾參肆仟伍佰元",
        "原告各請求精神慰撫金1,500,000元。並聲明：被告應給付原告各1,500,000元",
        "原告林春雨之精神慰撫金以300,000元為適當",
        facts=KILLED,
        plaintiffs=TWO,
    )
    assert [account.get("ordered_twd") for account in accounts(text)] == [300_000, None]


def test_the_ruling_of_a_judgment_read_out_in_court_follows_its_heading():
    text = judgment(
        "被告應給付原告80,000元", "請求精神慰撫金100,000元。並聲明：被告應給付原告100,000元", "慰撫金以8萬元為適當"
    ).replace("主文\n", "法官宣示判決，判決主文、所裁判之訴訟標的及其理由要領如下：\n主文\n")
    assert accounts(text)[0]["ordered_twd"] == 80_000


def test_one_prayer_is_shared_by_the_heads_that_make_it_up():
    text = judgment(
        "原告之訴駁回",
        "原告林春雨支出殯葬費312,400元，並請求慰撫金1,000,000元；原告林秋風請求慰撫金800,000元。"
        "並聲明：被告應給付原告2,112,400元",
        "被告並無過失",
        facts=KILLED,
        plaintiffs=TWO,
    )
    assert [account["prayed_twd"] for account in accounts(text)] == [1_312_400, 800_000]


def test_brackets_in_an_addition_name_the_sum_before_them():
    (account,) = accounts(
        judgment(
            "被告應給付原告271,330元",
            "原告支出醫療費用23,330元、看護費用60,000元，並請求精神慰撫金300,000元。並聲明：被告應給付原告383,330元",
            "原告之請求一部有據，合計271,330元【計算式：23,330元（門診、住院及購買各項醫療用品之費用）＋48,000元（看護費用）"
            "＋200,000元（精神慰撫金）＝271,330元】",
        )
    )
    assert pick(heads(account), ("medical", "care")) == {"medical": (23_330, 23_330), "care": (60_000, 48_000)}


def test_a_head_allowed_above_its_claim_is_flagged():
    def review(care):
        text = judgment(
            f"被告應給付原告{200_000 + care:,}元",
            "原告支出看護費用48,000元，並請求精神慰撫金300,000元。並聲明：被告應給付原告348,000元",
            f"㈠看護費用{care:,}元，應予准許。㈡精神慰撫金以200,000元為適當",
        )
        return read(text).rows["accounts"][0]["review"]

    assert [review(48_000), review(52_300)] == [None, "a head is allowed above its claim"]


def test_a_quote_opens_with_its_clause():
    text = judgment(
        "被告應給付原告221,500元",
        "原告因上開傷害須定期回門診追蹤治療，迄至起訴時為止已支出之醫療費用為21,500元、精神慰撫金300,000元。"
        "並聲明：被告應給付原告321,500元",
        "㈠醫療費用21,500元，應予准許。㈡精神慰撫金以200,000元為適當",
    )
    quotes = {row["factor"]: row["quote"] for row in read(text).rows["evidence"] if row["subject"] == "accounts"}
    assert quotes["medical_claimed_twd"] == "迄至起訴時為止已支出之醫療費用為21,500元"
    assert quotes["solatium_claimed_twd"] == "精神慰撫金300,000元"
