import pytest

from flows.drift import alerts
from warehouse.duck import connect
from warehouse.schema.catalog import PUBLISHED, ddl


@pytest.mark.parametrize(
    ("broken_from", "expected"), [(300, set()), (250, {"factors.education", "damages within its range"})]
)
def test_a_sudden_fall_among_the_newest_judgments_is_an_alert(broken_from, expected):
    db = connect()
    for table in PUBLISHED.values():
        db.execute(ddl(table))
    db.execute(
        f"""CREATE VIEW n AS SELECT i::VARCHAR AS doc_id, i::INT AS i, i < {broken_from} AND i % 5 > 0 AS fine
            FROM range(300) t(i);
            INSERT INTO documents BY NAME SELECT doc_id, 'assessed' status, DATE '2024-01-01' + i decided_on FROM n;
            INSERT INTO factors BY NAME
            SELECT doc_id, 1 plaintiff_no, 'assessed' status, if(fine, 3, NULL) education, 100 awarded_twd FROM n;
            INSERT INTO damages_predictions BY NAME
            SELECT doc_id, 1 plaintiff_no, 90 predicted_twd, 80 low_twd, if(fine, 120, 95) high_twd, false in_training
            FROM n"""
    )
    assert {alert["name"] for alert in alerts(db)} == expected
