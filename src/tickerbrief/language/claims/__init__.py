"""The claim checker.

A sentence becomes `tokens`, whose `senses` are settled by their neighbours. `binding`, `changes`, `comparing` and
`describing` read claims out of them; `doubts` sets aside those not wholly understood; `judging` holds the rest against
the data; `leftovers` reports what no claim took up. `reader` does this for each sentence of a text, and `checker`
screens a model's prose with it.
"""
