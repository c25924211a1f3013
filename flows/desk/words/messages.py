"""What the commands say about their input, beside the results."""

from collections.abc import Sequence
from typing import get_args

from extractors.language import Language, Message, Words, translated
from warehouse.schema.records import Extraction

# fmt: off
MORE = Words("And {count:,} more.", "另有 {count:,} 則。", "另有 {count:,} 条。")
WROTE = Words("Wrote {path}.", "已寫入 {path}。", "已写入 {path}。")
TEMPLATE_WRITTEN = Words(
    "Wrote {path}. Fill in a row for each plaintiff (200萬, 配偶, 高中, 30%), and leave the unknown empty.",
    "已寫入 {path}。請為每位原告填一列（如 200萬、配偶、高中、30%），不知道的留空。")
NOT_ESTIMATED = Words("Not estimated: {problem}", "未能估算：{problem}")
NOT_COMPARED = Words("Not compared: {problem}", "未能比對：{problem}", "未能比对：{problem}")
NOTHING_TO_ESTIMATE = Words("Nothing to estimate. {causes}", "沒有可估算之案件。{causes}", "没有可估算的案件。{causes}")
NOTHING_TO_COMPARE = Words("Nothing to compare in {case}. {causes}", "{case} 沒有可比對之案件。{causes}")
NONE_FITS = Words("No decided case fits.", "沒有符合條件的判決。", "没有符合条件的判决。")
NO_DOCUMENT = Message("There is no document.", "未找到文書。")
NO_CLAIM = Message("no claim was found", "未讀到訴訟請求", "未读到诉讼请求")
NO_SOLATIUM = Message("It has no plaintiff who claims a solatium, and no lending claim.",
                      "其中沒有請求慰撫金之原告，也沒有借貸之請求。")
ONLY_BY_A_RUN = Message("this kind of suit is scored only by a run, from the inbox",
                        "此類案件須放入 inbox，由批次作業估算", "此类案件须放入 inbox，由批量作业估算")
DECIDED = Words("{doc_id} is already decided. It is scored as if it were not.",
                "{doc_id} 已經判決，仍以未判決之案件估算。", "{doc_id} 已经判决，仍按未判决的案件估算。")
COPY = Words("{doc_id} is a copy of {first}, and is not counted again.", "{doc_id} 與 {first} 內容相同，不重複計算。")
SAME_CASE = Words("it is of the same case as {first}: estimate it by itself", "與 {first} 為同一案件：請單獨估算")
ONLY_KEPT = Words("These columns are no factors, and are only kept: {columns}.",
                  "下列欄位不是估算之因素，僅予保留：{columns}。")
TO_USE_ONE = Words("To use one, {advice}. Perhaps: {guesses}", "如要採用，{advice}。可能是：{guesses}")
NO_COMPARABLES = Words("There are no comparables: {home} holds no decided cases. See `ljp backfill`.",
                       "沒有類似判決：{home} 尚未載入判決，請見 `ljp backfill`。",
                       "没有类案：{home} 尚未载入判决，请见 `ljp backfill`。")
WORKSHEET_READ = Words("Of {file}, the worksheet {name!r} is read. --sheet chooses another.",
                       "{file} 讀取的是工作表「{name}」，可用 --sheet 另選。")
OTHER_WORKSHEET = Message("this worksheet lists plaintiffs too: name each that is wanted with --sheet",
                          "此工作表也列有原告：請以 --sheet 逐一指定要估算者")
_ABOUT = Words("{doc_id}: {cause}", "{doc_id}：{cause}")
_LEFT_OUT = {
    "refused": Words("{reason}", "檔案無法讀取（{reason}）", "文件无法读取（{reason}）"),
    "failed": Words("{reason}", "讀取時發生錯誤（{reason}）", "读取时出错（{reason}）"),
    "out_of_scope": Words("{reason}", "不是可估算之車禍或民間借貸案件（{reason}）",
                          "不是可估算的车祸或民间借贷案件（{reason}）"),
}
"""By status. The readers and screens give their reasons in English alone."""
_OUT_OF_SCOPE = {
    "no solatium is claimed": "未請求慰撫金", "not a road accident": "不是車禍案件",
    "no death or bodily injury": "未見死亡或受傷", "no plaintiff claims for a death or an injury": "沒有原告就死傷請求",
}
"""The reasons that a complaint meets most, in Chinese."""
# fmt: on


def about(doc_id: str, cause: str) -> Message:
    return _ABOUT.message(doc_id=doc_id, cause=cause)


def why_left_out(extraction: Extraction) -> Message | None:
    """None for a document that was read."""
    if not (words := _LEFT_OUT.get(extraction.status)):
        return None
    reason = extraction.reason
    if reason in _OUT_OF_SCOPE:
        reason = Message(reason, _OUT_OF_SCOPE[reason])
    return about(extraction.doc_id, reason if isinstance(reason, Message) else words.message(reason=reason))


def first_of(messages: Sequence[str], most: int) -> list[str]:
    """With a count of the rest."""
    return [*messages[:most], *[MORE.message(count=len(messages) - most)] * (len(messages) > most)]


def one_a_line(messages: Sequence[str]) -> Message:
    return Message(*("\n".join(translated(each, language) for each in messages) for language in get_args(Language)))
