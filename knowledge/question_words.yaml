# Words that play one part in a question, so that an example with one of them stands for all. Any form of a word matches.
# A workspace's knowledge/question_words.yaml adds to this file.

mine: [my, mine, our, i, we, am]
cause: [why, cause, reason, behind, drive, trigger, catalyst, spark, blame, explain, explanation, push, prompt]
price_move: [MOVED, up, down, move, higher, lower, red, green, selloff, lose, recover, bounce, swing, hammer, change, rip]
done: [perform, performance, fare, return, outperform, underperform, lag, trail, done, doing]
list: [watchlist, list, stocks, tickers, names, companies, follow, track, watch, ones]
book: [portfolio, book, account, investment, money, wealth]
position: [position, holding, stake, own, hold, shares, basis]
gain: [profit, loss, made, unrealized, unrealised, realized, earned]
extreme: [best, worst, most, least, top, bottom, biggest, largest, smallest, highest, lowest, strongest, weakest, cheapest,
          priciest, riskiest, fastest, furthest, closest, hardest]
ranked: [gainer, loser, winner, laggard, performer, mover, leader, decliner, rank, sort, order, screen, filter]
level: [above, below, under, over, near, than, oversold, overbought, cross]
quality: [METRIC, cheap, cheaper, expensive, overvalued, undervalued, valuation, risky, volatile, profitable, debt, dividend,
          margin, growth, fee, yield]
news: [news, headline, story, article, development, event, happen, highlight, recap, roundup, update]
weighty: [important, big, major, main, key, notable, significant, noteworthy, matter, interesting]
absent: [miss, away, vacation, holiday, gone, catch, offline, travel, absence]
digest: [digest, brief, briefing, scan, flag, alert, email, push]
results: [earnings, results, quarter, quarterly, report, numbers, revenue]
forecast: [estimate, expectation, expected, guidance, guide, beat]
ahead: [LATER, next, upcoming, soon, due, schedule, calendar]
filing: [FORM, file, filing, sec, edgar, disclose, disclosure, proxy]
insider: [insider, executive, exec, director, officer, management]
analyst: [analyst, consensus, broker, street, target, upside]
indirect: [exposure, exposed, through, via, indirect, indirectly, including, counting, overlap, inside, underlying]
spread: [sector, concentrated, concentration, diversified, allocation, weight, breakdown, split, percentage, percent, fraction]
meaning: [mean, meaning, define, definition, term, calculate, difference]
counsel: [should, recommend, advise, advice, suggest, predict, wise, smart]
edit: [add, remove, delete, record, set, log, notify]
event: [deal, acquire, acquisition, merger, takeover, partner, partnership, lawsuit, sue, court, trial, verdict, ruling,
        settle, settlement, fine, probe, investigation, regulator, antitrust, layoff, job, fire, hire, ceo, cfo, chief,
        resign, replace, successor, appoint, launch, unveil, recall, approval, approve, tariff, war, strike, outage, breach,
        hack, buyback, contract, invest, ban, fda]
