"""The claim checker.

A sentence becomes `tokens`; `binding`, `comparing` and `describing` read claims out of them; `doubts` sets aside
those not wholly understood; `judging` holds the rest against the data. `checker` and `screen` are the ways in.
"""
