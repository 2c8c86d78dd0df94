# The layouts of files that can be imported. Those in your workspace's knowledge/layouts.yaml are tried first.
# A layout gives only what differs from "general", which reads every file that no other does.
#
# Headings ignore case and punctuation, "A | B" is either, and "after A" is an unnamed column that follows A.
# Patterns are regular expressions that ignore case.
#
#   header     the headings by which the layout is recognised
#   account    the default account
#   holds      positions, trades, cash (balances) or names (the ISIN and market of each symbol)
#   columns    the heading for each role: those under "general", and amount_currency, rate and detail.
#              All fee columns are added up
#   within     for a heading, a pattern whose groups fill roles
#   defaults   a role's value where its cell is empty, such as "currency: USD"
#   actions    the pattern for each kind of row. A transfer goes by the sign, and is of shares if the row has any
#   skip       rows to leave out: a column, a pattern under "when" or "unless", and "why"
#   details    values of the detail column that restate each other, such as [Order, Trade]; the first present is read
#   titles     patterns that find as_of or account_currency outside the table
#   suffixes   the broker's market suffixes, and Yahoo's for each
#   dates      the usual order: day-first or month-first
#   converts   true if amounts are in the account's currency, unless the rate is 1
#   in_pounds  true if London prices are never in pence

general:
  columns:
    symbol: Symbol | Ticker | Ticker symbol | Symbol/Ticker | Yahoo symbol | Yahoo ticker | Symbol/CUSIP | Stock symbol
      | Stock ticker | Security symbol | Trading symbol | Instrument symbol | Symbols | Tickers | EPIC | TIDM
      | Stock code | Code | Instrument | Stock
    isin: ISIN | ISIN code | Instrument ISIN | Security ID
    name: Name | Security name | Company name | Instrument name | Investment name | Security description | Company
      | Product | Security | Description | Bezeichnung | Wertpapier | Stock
    exchange: Listing exchange | Listing exch | Exchange | Market | Venue | MIC | Börse
    asset: Security type | Asset type | Asset class | Asset category | Instrument type
    action: Action | Buy/Sell | Side | Transaction type | Trans code | Transaction | Activity type | Activity | Direction
      | Operation | Order type | Typ
    type: Type
    status: Status
    quantity: Quantity | Qty | Shares | Units | No. of shares | Number of shares | Shares held | Quantity held
      | Units held | Position | Stück | Anzahl | Aantal
    trade_price: Trade price | T. price | Execution price | Fill price
    price: Price | Share price | Unit price | Price/share | Price per share | Kurs | Koers
    paid: Purchase price | Average cost basis | Average cost | Avg cost | Unit cost | Cost per share | Cost/share
      | Cost basis price | Cost basis per share | Cost price | Price paid | Buy price | Average price | Avg price
    last_price: Last price | Current price | Market price | Mark price | Close price | Last | LTP
    cost: Cost basis total | Total cost basis | Cost basis | Cost basis money | Total cost | Cost total | Book cost
      | Book value
    unclear_cost: Cost
    value: Market value | Current value | Ending value | Total value | Position value | Value
    gain: Unrealized gain/loss | Unrealised gain/loss | Total gain/loss dollar
    amount: Net amount | Total amount | Amount | Net cash | Net cash amount | Total | Principal amount | Betrag
    fee: Fee | Fees | Commission | Commissions | Commission fees | Commissions and fees | Fees & comm | Comm/fee
      | IB commission | Fixed cost | Stamp duty | Gebühren
    currency: Currency | Instrument currency | Trade currency | Currency primary | CCY | Währung
    trade_date: Trade date | Transaction date | Activity date | Purchase date | Date acquired | Execution date
      | Run date
    as_of: As of | As of date | Report date
    date: Date | Date/time | Timestamp | Time | Datum
  actions:
    skip: cancel|\bshort\b|\bcover\b
    split: \bsplit\b
    buy: \b(buy|bought|bot|purchased?|kauf)\b(?! (fee|tax|commission))|^b$|reinvest(ment| shares)
    sell: \b(sell|sold|sld|sale|verkauf)\b(?! (fee|tax|commission))|^s$
    fee: ^(?!.*\b(net|after|free|exempt\w*)\b).*\b(tax|withholding|fees?|commission)\b
    dividend: \b(dividende?s?|c?div)\b
    interest: \binterests?\b
    transfer_in: \b(transfer\w*|deliver\w*|shares?|stock)\W+\(?(in|incoming|inbound|received?)\b|\beinlieferung
    transfer_out: \b(transfer\w*|deliver\w*|shares?|stock)\W+\(?(out|outgoing|outbound|delivered)\b|\bauslieferung
    deposit: \b(deposit|contribution|funds received|top.?up|einzahlung)\b
    withdraw: \bwithdraw|\bauszahlung
    transfer: \b(transfer|journal|acats?\b)
  titles:
    - \b(?:as of|as at|downloaded)\b(?P<as_of>.{0,50})
  suffixes: {UK: L, FR: PA, NL: AS, ES: MC, IT: MI, PT: LS, CH: SW, PL: WA, SE: ST, DK: CO, FI: HE, "NO": OL, CZ: PR}

Avanza transactions:
  account: avanza
  header: [Typ av transaktion, Värdepapper/beskrivning]
  holds: trades
  columns:
    {action: Typ av transaktion, name: Värdepapper/beskrivning, quantity: Antal, amount: Belopp, fee: Courtage,
     currency: Instrumentvaluta, amount_currency: Transaktionsvaluta | Valuta}
  actions:
    {buy: ^köp, sell: ^sälj, dividend: ^utdelning, deposit: ^insättning, withdraw: ^uttag, interest: ^ränta,
     fee: skatt, transfer: ^värdepappersöverföring}

DEGIRO transactions:
  account: degiro
  header: [Product | Produkt | Producto | Produit | Prodotto | Produto, ISIN | Code ISIN,
           Quantity | Aantal | Anzahl | Número | Quantité | Quantità | Quantidade,
           Local value | Lokale waarde | Wert in Lokalwährung | Valor local | Montant devise locale | Valore locale]
  holds: trades
  dates: day-first
  columns:
    date: &degiro_date Date | Datum | Fecha | Data
    name: &degiro_name Product | Produkt | Producto | Produit | Prodotto | Produto
    isin: ISIN | Code ISIN
    exchange: Reference exchange | Reference | Beurs | Referenzbörse | Bolsa de | Bolsa de referencia | Borsa
      | Place boursiè | Venue
    quantity: Quantity | Aantal | Anzahl | Número | Quantité | Quantità | Quantidade
    price: Price | Koers | Kurs | Precio | Cours | Quotazione | Preços
    amount: Total | Totaal | Gesamt | Totale | Montant négocié
    fee: Transaction and/or third | Transaction and/or third party fees | Transaction costs | Transactiekosten en/of
      | Transactiekosten en/of kosten van derden | Transactiekosten | Transaktionskosten | Transaktionsgebühren
      | Costes de transacción | Frais de courtage | Costi di transazione | Custos de transação | AutoFX fee
      | AutoFX kosten

DEGIRO account statement:
  account: degiro
  header: [Value date | Valutadatum, Product | Produkt, ISIN, Description | Omschrijving | Beschreibung,
           Change | Mutatie | Änderung]
  holds: trades
  dates: day-first
  columns:
    date: *degiro_date
    name: *degiro_name
    action: &degiro_text Description | Omschrijving | Beschreibung
    amount: after Change | after Mutatie | after Änderung
    amount_currency: Change | Mutatie | Änderung
  within:
    *degiro_text : ^(?:buy|sell|koop|verkoop|kauf|verkauf) (?P<quantity>[\d.,]+) .*?(?:@|zu je) ?(?P<price>[\d.,]+) (?P<currency>\w{3})
  actions:
    skip: sweep|reservation|cash account|geldrekening|geldkonto|fx (credit|debit|withdrawal)|valuta|währungswechsel
    buy: ^(buy|koop|kauf) \d
    sell: ^(sell|verkoop|verkauf) \d
    fee: belasting|steuer|kosten|gebühr
    withdraw: terugstorting
    deposit: storting
  skip:
    - {column: *degiro_text, when: transaction (and|fee|cost)|transactiekosten|transaktions,
       why: "a trade's fee, which Transactions.csv records with its trade"}

DEGIRO portfolio:
  account: degiro
  header: [Product | Produkt, Symbol/ISIN | Symbool/ISIN, Closing | Slotkoers | Schlusskurs]
  holds: positions
  columns:
    name: *degiro_name
    symbol: Symbol/ISIN | Symbool/ISIN
    quantity: Amount | Quantity | Aantal | Anzahl
    amount: ""
    last_price: Closing | Slotkoers | Schlusskurs
    value: after Local value | after Lokale waarde | after Wert
  within:
    Local value | Lokale waarde | Wert: ^(?P<currency>[A-Z]{3})\s*(?P<value>-?[\d.,]+)?
    Product | Produkt: ^(?P<symbol>CASH & CASH FUND)

eToro account activity:
  account: etoro
  header: [Details, Units | Units / Contracts, Realized Equity Change]
  holds: trades
  dates: day-first
  columns: {quantity: Units | Units / Contracts}
  within: {Details: '^(?P<symbol>[\w.]+)/(?P<currency>\w{3})$'}
  defaults: {amount_currency: USD}
  actions: {buy: ^open position, sell: ^position closed, skip: conversion fee}

Fidelity positions:
  account: fidelity
  header: [Symbol, Last Price Change, Current Value]
  holds: positions
  dates: month-first
  defaults: &american {currency: USD, exchange: NYSE}

Fidelity statement:
  account: fidelity
  header: [Symbol/CUSIP, Beginning Value, Ending Value]
  holds: positions
  dates: month-first
  defaults: *american

Fidelity history:
  account: fidelity
  header: [Run Date, Action, Symbol]
  holds: trades
  dates: month-first
  columns: {asset: ""}
  defaults: *american
  actions:
    skip: ^you (sold short sale|bought short cover)|^(buy|sell) cancel|^journaled jnl vs a/c types
    buy: ^(you bought|reinvestment)
    sell: ^you sold
    dividend: ^(dividend received|(long|short)-term cap gain)
    transfer: ^(transfer|electronic funds|direct de|journaled|received from you|delivered to you)

Freetrade activity:
  account: freetrade
  header: [Title, Timestamp, Account Currency, Buy / Sell]
  holds: trades
  columns:
    {name: Title, action: Buy / Sell, amount: Total Amount | Total Amount in Account Currency,
     amount_currency: Account Currency, fee: Stamp Duty | FX Fee Amount}
  actions: {skip: statement|certificate, buy: ^freeshare, dividend: ^property}

Ghostfolio activities:
  header: [Code | Symbol, DataSource]
  holds: trades
  defaults: {exchange: NYSE} # its symbols are Yahoo's

Interactive Brokers trades:
  account: ibkr
  header: [Trades, Header, Symbol, Quantity]
  holds: trades
  columns: {detail: DataDiscriminator, exchange: Listing Exch, amount: ""}
  details: [Order, Trade]
  within: &ibkr_symbol
    Symbol: (?-i:^(?P<symbol>[A-Z0-9]{2,})[a-z]$) # a small letter names the venue
  skip: &ibkr_totals
    - {column: Header, unless: ^Data$, why: a total}
    - {column: Currency | Asset Category, when: ^Total, why: a total}

Interactive Brokers positions:
  account: ibkr
  header: [Open Positions, Header, Symbol, Quantity]
  holds: positions
  columns: {detail: DataDiscriminator}
  details: [Summary, Lot]
  within: *ibkr_symbol
  skip: *ibkr_totals
  titles:
    - ^Statement, Data, Period, (?:.* - )?(?P<as_of>.+)
    - ^Account Information, Data, Base Currency, (?P<account_currency>\w{3})

Interactive Brokers cash:
  account: ibkr
  header: [Cash Report, Header, Currency Summary]
  holds: cash
  columns: {detail: Currency, value: Total, amount: "", currency: ""}
  details: ['\w{3}', Base Currency Summary]
  within: {Currency: '^(?P<currency>\w{3})$'}
  skip:
    - {column: Currency Summary, unless: ^Ending Cash$, why: a part of the cash report}

Interactive Brokers dividends:
  account: ibkr
  header: [Dividends, Header, Description, Amount]
  holds: trades
  columns: {name: ""}
  within: {Description: '^(?P<symbol>[^(]+?) ?\((?:(?P<isin>[A-Z]{2}\w{10})\))?'}
  defaults: {action: dividend}
  skip: *ibkr_totals

Interactive Brokers fees and taxes:
  account: ibkr
  header: [Withholding Tax | Fees, Header, Description, Amount]
  holds: trades
  columns: {symbol: "", fee: ""}
  defaults: {action: fee}
  skip:
    - {column: Header, unless: ^Data$, why: a note}
    - {column: Currency | Subtitle, when: ^Total, why: a total}

Interactive Brokers deposits and interest:
  account: ibkr
  header: [Deposits & Withdrawals | Interest, Header, Description, Amount]
  holds: trades
  columns: {date: Settle Date | Date}
  defaults: {action: transfer}
  skip: *ibkr_totals

Interactive Brokers transfers:
  account: ibkr
  header: [Transfers, Header, Symbol, Direction]
  holds: trades
  columns: {action: Direction, amount: Cash Amount}
  actions: {transfer_in: ^in$, transfer_out: ^out$}
  within: *ibkr_symbol
  skip: *ibkr_totals

Interactive Brokers instruments:
  account: ibkr
  header: [Financial Instrument Information, Header, Symbol]
  holds: names
  within: *ibkr_symbol

Interactive Brokers Flex trades:
  account: ibkr
  header: [CurrencyPrimary, Quantity, TradePrice]
  holds: trades
  columns: {exchange: ListingExchange, action: Buy/Sell, fee: IBCommission | Taxes, detail: LevelOfDetail}
  details: [Execution, Order]
  within: *ibkr_symbol
  skip:
    - {column: AssetClass, unless: ^STK$, why: not a stock or ETF}

Interactive Brokers Flex positions:
  account: ibkr
  header: [CurrencyPrimary, MarkPrice, Quantity | Position]
  holds: positions
  columns: {detail: LevelOfDetail}
  details: [Summary, Lot]
  within: *ibkr_symbol
  skip:
    - {column: AssetClass, unless: ^STK$, why: not a stock or ETF}

Merrill holdings:
  account: merrill
  header: [COB Date, Symbol, Quantity]
  holds: positions
  dates: month-first
  columns: {as_of: COB Date}
  defaults: *american

Revolut statement:
  account: revolut
  header: [Ticker, Type, Price per share, Total Amount, FX Rate]
  holds: trades
  actions: {skip: ^transfer from revolut.* to revolut}

Robinhood activity:
  account: robinhood
  header: [Activity Date, Instrument, Trans Code]
  holds: trades
  dates: month-first
  defaults: *american
  within: {Quantity: '^(?P<quantity>[\d.,]+)S$'}
  actions:
    {split: ^(spl|spr)$, transfer_in: ^(acati|rec)$, transfer_out: ^acato$, transfer: ^(ach|rtp|dcf|xent|itrf)$,
     dividend: ^mdiv$, interest: ^(int|slip|mint)$, fee: ^(gold|afee|dfee|dtax|nrat)$}
  skip:
    - {column: Trans Code, when: ^(BTO|BTC|STO|STC|OEXP|OASGN|OEXCS|OCA)$, why: an option}

Saxo transactions:
  account: saxo
  header: [Instrument Symbol | Instrumentsymbool, Event | Acties, Conversion Rate | Omrekeningskoers]
  holds: trades
  dates: day-first
  converts: true
  columns:
    {symbol: Instrument Symbol | Instrumentsymbool, name: Instrument, action: Event | Acties, type: "",
     trade_date: Trade Date | Transactiedatum, amount: Amount | Booked Amount | Boekingsbedrag,
     currency: Instrument currency | Instrumentvaluta, rate: Conversion Rate | Omrekeningskoers}
  within:
    Event | Acties: (?P<quantity>-?[\d.,]+) @ (?P<price>[\d.,]+)
  actions: {buy: ^koop, sell: ^verkoop, deposit: ^storting, withdraw: ^opname}

Scalable Capital transactions:
  account: scalable
  header: [status, reference, assetType, isin, shares]
  holds: trades
  actions: {buy: ^savings plan, dividend: ^distribution, fee: ^taxes}

Schwab positions:
  account: schwab
  header: [Symbol, Quantity, Price Change %, "% Of Account"]
  holds: positions
  dates: month-first
  defaults: *american

Schwab transactions:
  account: schwab
  header: [Date, Action, Symbol, Fees & Comm]
  holds: trades
  dates: month-first
  defaults: *american
  actions:
    dividend: cap gain|^(qual|pr yr) div reinvest|^reinvest dividend
    transfer: ^(moneylink|wire (sent|received|funds)|funds paid)
    transfer_in: ^stock plan activity

Swissquote transactions:
  account: swissquote
  header: ["Order #", Transaction, Unit price, Net Amount]
  holds: trades
  dates: day-first
  columns: {fee: Costs}
  actions: {skip: ^forex, transfer: ^(debit|credit|payment)$}

Trading 212 history:
  account: trading212
  header: [Action, Time, No. of shares, Price / share]
  holds: trades
  columns:
    amount: Total | Gross Total
    currency: Currency (Price / share)
    fee: Currency conversion fee | Stamp duty | Stamp duty reserve tax | French transaction tax | Finra fee
      | Transaction fee
  actions:
    {dividend: ^dividend, interest: interest|cashback, transfer: ^card (debit|credit|refund),
     transfer_in: ^(stock distribution|custom stock distribution)}

Vanguard holdings:
  account: vanguard
  header: [Account Number, Investment Name, Symbol, Share Price, Total Value]
  holds: positions
  defaults: *american

Vanguard transactions:
  account: vanguard
  header: [Trade Date, Transaction Type, Investment Name, Principal Amount]
  holds: trades
  dates: month-first
  defaults: *american
  actions: {skip: ^sweep, dividend: ^capital gain}

XTB cash operations:
  account: xtb
  header: [ID, Type, Time, Symbol | Ticker, Comment, Amount]
  holds: trades
  dates: day-first
  converts: true
  in_pounds: true
  columns: {name: Instrument}
  within:
    Comment: (?:OPEN|CLOSE) BUY (?P<quantity>[\d.]+)(?:/[\d.]+)? @ (?P<price>[\d.]+)
  actions: {buy: compra, sell: venda|vende, interest: ^close trade$, fee: \btax\b}
  suffixes: {BE: BR}

Yahoo Finance portfolio:
  header: [Symbol, Current Price, Trade Date, Purchase Price]
  columns: {as_of: Date, date: ""}
