"""Invented cases as masked rows, and what is read from them."""

from extractors.mainland.loans.rows import loan_rows

ROLES = {"审": "judge", "原": "plaintiff", "被": "defendant"}
LENT = "2022年3月1日，被告1向原告借款10万元，出具借条一份。"


def read(turns, claim="被告1归还借款本金10万元"):
    """`turns` are separated by `|`, and each opens with 审, 原 or 被 and a colon. `…` stands for LENT."""
    spoken = [{"role": ROLES[turn[0]], "text": turn[2:].replace("…", LENT)} for turn in turns.split("|")]
    return loan_rows({"doc_id": "case"}, [{"claim_no": 1, "kind": "principal", "text": claim}], spoken)


def values(rows, loan_no=1):
    """Each value as text, followed by `!` if it is admitted, `?` if it is disputed and `~` if unanswered."""
    marks = {"admitted": "!", "disputed": "?", "unanswered": "~"}
    own = (row for row in rows["loan_statements"] if row["loan_no"] == loan_no)
    return {row["factor"]: row["value"].strip('"').removesuffix(".0") + marks[row["standing"]] for row in own}


def misread(turns, expected, claimed="10万"):
    """`expected` is `factor=value` pairs, with nothing after the sign for no value. Unmarked, a standing is free."""
    found = values(read(turns, f"被告1归还借款本金{claimed}元"))
    pairs = [pair.split("=") for pair in expected.split()]
    got = [(name, value, found.get(name, "")) for name, value in pairs]
    return [f"{name}: {read} for {value}" for name, value, read in got if value not in (read, read.rstrip("!?~"))]
