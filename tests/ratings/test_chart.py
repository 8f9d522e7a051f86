from datetime import date, timedelta

from ratings.stats.chart import MAX_CHART_POINTS, rating_chart

DAY = date(2025, 3, 4)


def test_one_game_spans_the_plot():
    chart = rating_chart(1500, [(DAY, 1516)])
    assert [point.x for point in chart.curves[0].points] == [0, 100]
    assert chart.day_ticks == [(DAY, 0)]


def test_a_flat_history_still_has_an_axis():
    chart = rating_chart(1500, [(DAY, 1500)])
    assert chart.rating_ticks == [(1490, 100), (1500, 50), (1510, 0)]


def test_a_long_history_is_thinned_but_keeps_its_peak_and_its_end():
    history = [(DAY + timedelta(days=n), 1500 + n % 7) for n in range(5000)]
    history[1234], history[-1] = (history[1234][0], 1900), (history[-1][0], 1600)
    chart = rating_chart(1500, history)
    (low, _), (high, _) = chart.rating_ticks[0], chart.rating_ticks[-1]
    shown = [round(high - point.y * (high - low) / 100) for point in chart.curves[0].points]
    assert len(shown) <= MAX_CHART_POINTS + 2
    assert (max(shown), shown[-1]) == (1900, 1600)
