import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.histories import bars_of
from tickerbrief.analysis.dividends import with_dividends


@settings(derandomize=True, max_examples=100)
@given(st.lists(st.tuples(st.floats(1, 500), st.just(0.0) | st.floats(0.01, 50)), min_size=2, max_size=20))
def test_each_restated_change_is_the_holders_and_the_last_close_stays(days):
    close, dividend = np.array(days).T
    restated = with_dividends(bars_of(close, dividend=dividend)).close
    assert restated[-1] == close[-1]
    assert np.allclose(restated[1:] / restated[:-1], (close + dividend)[1:] / close[:-1])
