"""The steps of a formula, as a court writes them out."""

from extractors.language import Language, Words
from ljp_engine.formulas.heads import Working

# fmt: off
_STEPS = {
    "minimum_wage": Words("No wage is given: the minimum wage of {year}, {wage:,.0f}",
                          "未填月收入，以 {year} 年基本工資 {wage:,.0f} 元計"),
    "yearly_loss": Words("{wage:,.0f} a month × 12 × {percent:g}% = {yearly:,.0f} a year",
                         "月薪 {wage:,.0f} × 12 × 減損 {percent:g}% ＝ 每年 {yearly:,.0f} 元"),
    "working_life": Words("Aged {age}; work from {first} to {last} leaves {years:.4g} years",
                          "事故時 {age} 歲，勞動年齡 {first} 至 {last} 歲，尚可工作 {years:.4g} 年"),
    "after_recovery": Words("Less {months:g} months claimed as lost earnings: {years:.4g} years",
                            "扣除已請求不能工作損失之 {months:g} 個月，為 {years:.4g} 年"),
    "until_majority": Words("Aged {age}; {years:.4g} years until majority at {last}",
                            "事故時 {age} 歲，至 {last} 歲成年尚有 {years:.4g} 年"),
    "expectancy": Words("Life expectancy at {age}: {years:g} years (life table of {year})",
                        "{age} 歲之平均餘命 {years:g} 年（{year} 年簡易生命表）"),
    "typed_expectancy": Words("Life expectancy as given: {years:g} years", "平均餘命依所填 {years:g} 年"),
    "supported_from": Words("Unable to maintain themselves from {first}, in {years:.4g} years",
                            "自 {first} 歲（{years:.4g} 年後）起不能維持生活"),
    "victim_expectancy": Words("The victim's, at {age}, is shorter: {years:g} years (life table of {year})",
                               "被害人 {age} 歲之平均餘命 {years:g} 年較短，以此為限（{year} 年簡易生命表）"),
    "victim_of_age": Words("The victim would have turned {first} in {years:g} years",
                           "被害人 {years:g} 年後滿 {first} 歲，始有扶養能力"),
    "consumption": Words("Mean consumption in {area}, {year}: {monthly:,.0f} a month",
                         "{year} 年{area}平均每人月消費支出 {monthly:,.0f} 元"),
    "yearly_support": Words("{monthly:,.0f} × 12 ÷ {supporters} who owe support = {yearly:,.0f} a year",
                            "{monthly:,.0f} × 12 ÷ 扶養義務人 {supporters} 人 ＝ 每年 {yearly:,.0f} 元"),
    "yearly_care": Words("Future care: {monthly:,.0f} × 12 = {yearly:,.0f} a year",
                         "將來看護費每月 {monthly:,.0f} × 12 ＝ 每年 {yearly:,.0f} 元"),
    "annuity": Words("{yearly:,.10g} × {whole:.8f} (Hoffmann, {end:.4g} years) = {amount:,}",
                     "{yearly:,.10g} × {whole:.8f}（{end:.4g} 年之霍夫曼累計係數）＝ {amount:,} 元"),
    "deferred_annuity": Words(
        "{yearly:,.10g} × ({whole:.8f} − {waited:.8f}) (Hoffmann, {end:.4g} less {start:.4g} years) = {amount:,}",
        "{yearly:,.10g} ×（{whole:.8f} − {waited:.8f}）"
        "（{end:.4g} 年減 {start:.4g} 年之霍夫曼累計係數）＝ {amount:,} 元"),
    "no_period": Words("No period is left, so nothing is due", "已無可請求之期間，為 0 元"),
    "vehicle_used": Words("Used for {years} years and {months} months of a useful life of {life}",
                          "已使用 {years} 年 {months} 月，耐用年數 {life} 年"),
    "declining": Words("Parts, less {rate:.1%} a year: {values}", "零件依定率遞減法每年折舊 {rate:.1%}：{values}"),
    "worn_out": Words("Past that life, parts keep a tenth: {values}", "已逾耐用年數，零件以十分之一計：{values}"),
    "straight_line": Words("Parts of {parts:,}, in equal steps down to {salvage:,}: {value:,}",
                           "零件 {parts:,} 依平均法折舊（殘價 {salvage:,}）後為 {value:,}"),
    "repair": Words("Parts {value:,} + labour {labour:,} = {amount:,}",
                    "零件 {value:,} ＋ 工資 {labour:,} ＝ {amount:,} 元"),
}
# fmt: on


def working_lines(working: Working, language: Language) -> list[str]:
    return [_STEPS[step.kind](language, **step.figures) for step in working.steps]
