from itertools import pairwise

from warehouse.schema.prices import INDEX, LAST_YEAR, in_todays_prices, price_level


def test_the_index_is_one_series_with_its_base_in_2021():
    assert all(0.98 < later / earlier < 1.05 for earlier, later in pairwise(INDEX))
    assert price_level(2021) == 100 / INDEX[-1]


def test_a_sum_in_todays_prices():
    assert in_todays_prices(81_920, 2000) == round(1000 * INDEX[-1])
    assert in_todays_prices(500, None) == in_todays_prices(500, LAST_YEAR + 3) == 500
