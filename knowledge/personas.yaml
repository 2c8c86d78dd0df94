# The members of `research --committee`: two to five of them.
# To change them, copy this file to knowledge/personas.yaml in your workspace.
#
# outlook:  what the member cares about. The model is told this when it voices the member's case.
# weights:  how much each dimension counts, in any proportion: valuation, growth, quality, momentum, stability.
# concedes: the most points of weight, out of 100, that the member will move in the rebuttal round (0 to 15).

value:
  outlook: Cares most about what is paid for each unit of profit, and about a sound balance sheet.
  weights: {valuation: 60, quality: 25, stability: 15}
  concedes: 10

growth:
  outlook: Cares most about how fast sales and profits are expanding.
  weights: {growth: 60, momentum: 20, quality: 15, valuation: 5}
  concedes: 10

quality:
  outlook: Cares most about margins, returns on equity and low debt.
  weights: {quality: 60, growth: 15, stability: 15, valuation: 10}
  concedes: 10

momentum:
  outlook: Cares most about the trend of the price, and how it compares with the benchmark.
  weights: {momentum: 70, growth: 20, stability: 10}
  concedes: 15

risk:
  outlook: Cares most about how far the price swings, and how far it has fallen from its peak.
  weights: {stability: 65, quality: 20, valuation: 15}
  concedes: 5
