import pytest

from tickerbrief.news.unnamed import name_in


@pytest.mark.parametrize(
    ("symbol", "word", "titles", "found"),
    [
        ("NVDA", "Nvidia", 3, True),
        ("AAPL", "Apple", 3, True),
        ("INTC", "Intel", 3, True),
        ("BRK-B", "Berkshire", 3, True),
        ("NVDA", "Nvidia", 2, False),
        ("AMD", "Nvidia", 9, False),
        ("AMD", "Amazon", 9, False),
        ("SO", "Stock", 9, False),
    ],
)
def test_a_name_is_a_frequent_word_that_the_symbol_is_short_for(symbol, word, titles, found):
    filed = [f"Why {word} opens plant {number}" for number in range(titles)] + [f"{symbol} holds a meeting"]
    assert name_in(filed, symbol) == (word if found else "")
