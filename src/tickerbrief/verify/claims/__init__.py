"""The claim checker.

A sentence becomes `tokens`; `merging` joins those that name one thing, and `word_senses` settles each by its
neighbours. `binding`, `changes`, `comparing` and `describing` read claims out of them; `doubts` sets aside those not
wholly understood; `judging` holds the rest against the data; `unchecked` reports what no claim took up. `checking` does
this for each sentence of a text, and `screening` screens a model's prose with it.

Internal: only the names in `tickerbrief.__all__` are a public API.
"""
