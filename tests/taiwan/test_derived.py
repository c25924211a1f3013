from extractors.taiwan.derived import derive


def test_counts_levels_and_total():
    rows = [
        {"relation": "spouse", "marriage_years": 30, "claimed_twd": 3},
        {"relation": "child", "plaintiff_only_child": True, "claimed_twd": 2},
        {"relation": "parent", "claimed_twd": 1},
    ]
    derive(rows)
    assert [(row["spouse_level"], row["child_level"], row["is_parent"]) for row in rows] == [
        (3, 0, False),
        (0, 2, False),
        (0, 0, True),
    ]
    assert {(row["plaintiffs"], row["child_plaintiffs"], row["total_claimed_twd"]) for row in rows} == {(3, 1, 6)}


def test_what_an_unknown_could_change_is_null():
    rows = [{"relation": "spouse", "claimed_twd": 3}, {}]
    derive(rows)
    assert [row["spouse_level"] for row in rows] == [1, None]
    assert (rows[0]["plaintiffs"], rows[0]["child_plaintiffs"], rows[0]["total_claimed_twd"]) == (2, None, None)
