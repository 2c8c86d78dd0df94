"""One small invented file in each known layout: its account, the shares and cost that it leaves, and its cash in USD.

A euro is worth 1.25 dollars, a pound 2 and a krona 0.1. PUB.L is in pence, and BOLT.DE is a namesake of BOLT.
"""

IBKR_TRADES = """\
Statement,Header,Field Name,Field Value
Statement,Data,Period,"January 1, 2026 - January 31, 2026"
Trades,Header,DataDiscriminator,Asset Category,Currency,Symbol,Date/Time,Quantity,T. Price,Proceeds,Comm/Fee,Code
Trades,Data,Order,Stocks,USD,BOLT,"2026-01-13, 10:00:00",6,50,-300,-1,O
Trades,Data,Trade,Stocks,USD,BOLT,"2026-01-13, 10:00:00",4,50,-200,-0.5,O;P
Trades,Data,Trade,Stocks,USD,BOLT,"2026-01-13, 10:00:00",2,50,-100,-0.5,O;P
Trades,SubTotal,,Stocks,USD,BOLT,,6,,-300,-1,
Trades,Data,Order,Stocks,GBP,PUBl,"2026-01-14, 09:00:00",10,2.5,-25,0,O
Trades,Data,Order,Equity and Index Options,USD,BOLT 20MAR26 55 C,"2026-01-14, 11:00:00",1,2,-200,-1,O
Trades,Data,Order,Forex,USD,GBP.USD,"2026-01-14, 08:00:00",25,2,-50,0,
Mark-to-Market Performance Summary,Header,Asset Category,Symbol,Prior Quantity,Current Quantity,Current Price
Mark-to-Market Performance Summary,Data,Stocks,BOLT,0,6,50
Transfers,Header,Asset Category,Currency,Symbol,Date,Type,Direction,Qty,Xfer Price,Market Value,Cash Amount
Transfers,Data,Stocks,USD,BOLT,2026-01-20,ACATS,Out,-3,--,-150,0
Transfers,Data,Total,,,,,,,,-150,0
Deposits & Withdrawals,Header,Currency,Settle Date,Description,Amount
Deposits & Withdrawals,Data,USD,2026-01-05,Electronic Fund Transfer,1000
Deposits & Withdrawals,Data,Total,,,1000
Dividends,Header,Currency,Date,Description,Amount
Dividends,Data,USD,2026-01-22,BOLT(US0000000011) Cash Dividend USD 1.00 per Share (Ordinary Dividend),3
Dividends,Data,Total,,,3
Withholding Tax,Header,Currency,Date,Description,Amount,Code
Withholding Tax,Data,USD,2026-01-22,BOLT(US0000000011) Cash Dividend USD 1.00 per Share - US Tax,-0.45,
Financial Instrument Information,Header,Asset Category,Symbol,Description,Security ID,Listing Exch
Financial Instrument Information,Data,Stocks,PUBl,PUB PLC,GB0000000033,LSE
"""
SCHWAB_POSITIONS = """\
"Positions for account Individual ...000 as of 04:10 PM ET, 02/12/2026"

Symbol,Description,Qty (Quantity),Price,Price Chng % (Price Change %),Mkt Val (Market Value),Cost Basis,\
% of Acct (% of Account)
BOLT,BOLT INC,10,$50.00,0%,$500.00,$400.00,40%
ACME,ACME INC,5,$100.00,0%,$500.00,$450.00,40%
Cash & Cash Investments,--,--,--,--,$250.00,--,20%
Account Total,--,--,--,--,"$1,250.00",$850.00,--
"""
FIDELITY_POSITIONS = """\
Account Number,Symbol,Description,Quantity,Last Price,Last Price Change,Current Value,Cost Basis Total,Type
Z00000000,SPAXX**,HELD IN MONEY MARKET,,,,$30.00,,Cash
Z00000000,BOLT,BOLT INC,7,$50.00,+$0.00,$350.00,$315.00,Cash

"Date downloaded Feb-20-2026 5:01 p.m ET"
"""
SCHWAB_TRADES = """\
Date,Action,Symbol,Description,Quantity,Price,Fees & Comm,Amount
02/05/2026,Journaled Shares,BOLT,BOLT INC,-4,$50.00,,
02/04/2026,NRA Tax Adj,BOLT,BOLT INC,,,,-$0.30
02/04/2026,Qualified Dividend,BOLT,BOLT INC,,,,$2.00
02/03/2026,Journaled Shares,BOLT,BOLT INC,10,,,
02/03/2026,Journaled Shares,BOLT,BOLT INC,-10,,,
02/02/2026,Buy,BOLT,BOLT INC,10,$50.00,,-$500.00
01/06/2026,MoneyLink Transfer,,Tfr BANK,,,,"$1,000.00"
"""
TRADING_212 = """\
Action,Time,ISIN,Ticker,Name,No. of shares,Price / share,Currency (Price / share),Exchange rate,Total,\
Currency (Total),Stamp duty reserve tax,Currency (Stamp duty reserve tax)
Deposit,2026-01-05 08:00:00,,,,,,,,1000.00,EUR,,
Limit buy,2026-01-13 09:10:00,DE0000000022,BOLT,Bolt,5,20.00,EUR,1.00,100.00,EUR,,
Market buy,2026-01-14 09:10:00,GB0000000033,PUB,Pub,100,250.00,GBX,62.5,402.00,EUR,2.00,EUR
Dividend (Ordinary),2026-02-03 12:00:00,GB0000000033,PUB,Pub,100,1.25,GBX,Not available,2.00,EUR,,
"""

FILES = {
    "Avanza transactions": (
        "Datum;Konto;Typ av transaktion;Värdepapper/beskrivning;Antal;Kurs;Belopp;Transaktionsvaluta;Courtage (SEK);"
        "Instrumentvaluta;ISIN\n2026-01-13;ISK;Köp;Bolt;2;50;-1010;SEK;10;USD;US0000000011\n"
        "2026-01-05;ISK;Insättning;Insättning;;;2000;SEK;;;\n",
        ("avanza", {"BOLT": (2, 101)}, 99),
    ),
    "DEGIRO transactions": (
        "Date,Time,Product,ISIN,Reference exchange,Venue,Quantity,Price,,Local value,,Value EUR,Exchange rate,"
        "AutoFX Fee,Transaction and/or third party fees EUR,Total EUR,Order ID,\n"
        '03-02-2026,10:00,BOLT AG,DE0000000022,XET,XETA,-1,"20,0000",EUR,"20,00",EUR,"20,00",,,,"20,00",,b\n'
        '02-02-2026,10:00,BOLT AG,DE0000000022,XET,XETA,5,"20,0000",EUR,"-100,00",EUR,"-100,00",,,"-4,00","-104,00",c\n'
        '06-01-2026,16:00,BOLT INC. - COMMON STO,US0000000011,TDG,XGAT,2,"40,0000",EUR,"-80,00",EUR,"-80,00",,,,'
        '"-80,00",a\n',
        ("degiro", {"BOLT.DE": (4, 104), "BOLT": (2, 100)}, 25),
    ),
    "DEGIRO account statement": (
        "Datum,Tijd,Valutadatum,Product,ISIN,Omschrijving,FX,Mutatie,,Saldo,,Order Id\n"
        '03-02-2026,08:00,03-02-2026,BOLT AG,DE0000000022,Dividend,,EUR,"4,00",EUR,"103,00",\n'
        '13-01-2026,10:00,13-01-2026,BOLT AG,DE0000000022,"Koop 5 @ 20,2 EUR",,EUR,"-101,00",EUR,"99,00",a\n'
        '05-01-2026,09:00,05-01-2026,,,iDEAL storting,,EUR,"200,00",EUR,"200,00",\n',
        ("degiro", {"BOLT.DE": (5, 126.25)}, 128.75),
    ),
    "DEGIRO portfolio": (
        "Product,Symbol/ISIN,Amount,Closing,Local value,,Value in EUR\n"
        "CASH & CASH FUND & FTX CASH (EUR),,,,EUR,8.00,8.00\nBOLT AG,DE0000000022,5,20.00,EUR,100.00,100.00\n",
        ("degiro", {"BOLT.DE": (5, None)}, 10),
    ),
    "eToro account activity": (
        "Date,Type,Details,Amount,Units,Realized Equity Change,Balance,Asset type\n"
        "05/01/2026 09:00:00,Deposit,500.00 USD Card,500.00,-,500.00,500.00,\n"
        "06/01/2026 15:40:00,Open Position,BOLT/EUR,100.00,4,0.00,400.00,Stocks\n"
        "07/01/2026 15:40:00,Open Position,ACME/USD,50.00,0.25,0.00,350.00,CFD\n",
        ("etoro", {"BOLT.DE": (4, 100)}, 400),
    ),
    "Fidelity positions": (FIDELITY_POSITIONS, ("fidelity", {"BOLT": (7, 315)}, 30)),
    "Fidelity statement": (
        "Symbol/CUSIP,Description,Quantity,Price,Beginning Value,Ending Value,Cost Basis\n"
        "Stocks,,,,,,\nBOLT,BOLT INC,3,50,140,150,120\n",
        ("fidelity", {"BOLT": (3, 120)}, 0),
    ),
    "Fidelity history": (
        "Run Date,Action,Symbol,Description,Type,Quantity,Price ($),Commission ($),Fees ($),Amount ($)\n"
        "02/04/2026,TRANSFER OF ASSETS ACAT DELIVER BOLT INC (BOLT) (Cash),BOLT,BOLT INC,Cash,-2,,,,-100\n"
        "02/03/2026,YOU BOUGHT BOLT INC (BOLT) (Cash),BOLT,BOLT INC,Cash,10,50,1,0.5,-501.5\n"
        "02/02/2026,Electronic Funds Transfer Received (Cash),,No Description,Cash,0.000,,,,600\n",
        ("fidelity", {"BOLT": (8, 401.2)}, 98.5),
    ),
    "Freetrade activity": (
        "Title,Type,Timestamp,Account Currency,Total Amount,Buy / Sell,Ticker,ISIN,Stamp Duty,Quantity,Venue,"
        "Order Type,Instrument Currency,Price per Share\n"
        "January Statement,MONTHLY_STATEMENT,2026-02-01T00:00:00.000Z,,,,,,,,,,,\n"
        "Pub,ORDER,2026-01-13T10:00:00.000Z,GBP,251.25,BUY,PUB,GB0000000033,1.25,100,Multiple,BASIC,GBP,2.50\n"
        "Top up,TOP_UP,2026-01-05T10:00:00.000Z,GBP,300.00,,,,,,,,,\n",
        ("freetrade", {"PUB.L": (100, 502.5)}, 97.5),
    ),
    "Ghostfolio activities": (
        "Date,Code,DataSource,Currency,Price,Quantity,Action,Fee\n2026-01-13,BOLT,YAHOO,EUR,40,2,buy,0\n",
        ("main", {"BOLT": (2, 100)}, 0),
    ),
    "Interactive Brokers trades": (IBKR_TRADES, ("ibkr", {"BOLT": (3, 150.5), "PUB.L": (10, 50)}, 651.55)),
    "Interactive Brokers positions": (
        IBKR_TRADES + "Account Information,Data,Base Currency,EUR\n"
        "Open Positions,Header,DataDiscriminator,Asset Category,Currency,Symbol,Quantity,Cost Basis,Close Price\n"
        "Open Positions,Data,Summary,Stocks,USD,ACME,2,1900,1000\nOpen Positions,Data,Lot,Stocks,USD,ACME,2,1900,1000\n"
        "Cash Report,Header,Currency Summary,Currency,Total\nCash Report,Data,Starting Cash,Base Currency Summary,7\n"
        "Cash Report,Data,Ending Cash,Base Currency Summary,80\n",
        ("ibkr", {"ACME": (20, 1900)}, 100),
    ),
    "Interactive Brokers Flex trades": (
        "Buy/Sell,TradeDate,Symbol,AssetClass,ListingExchange,Exchange,Quantity,TradePrice,CurrencyPrimary,IBCommission,"
        "LevelOfDetail\nBUY,20260113,BOLT,STK,IBIS,CHIXDE,4,20,EUR,-4,ORDER\n"
        "BUY,20260113,BOLT,STK,IBIS,CHIXDE,4,20,EUR,-4,EXECUTION\nSELL,20260113,EUR.USD,CASH,,,-9,1.25,USD,0,EXECUTION\n",
        ("ibkr", {"BOLT.DE": (4, 105)}, 0),
    ),
    "Interactive Brokers Flex positions": (
        "CurrencyPrimary,AssetClass,Symbol,ReportDate,Quantity,MarkPrice,CostBasisMoney,LevelOfDetail\n"
        "USD,STK,ACME,20260130,3,1000,2700,SUMMARY\nUSD,STK,ACME,20260130,3,1000,2700,LOT\n",
        ("ibkr", {"ACME": (30, 2700)}, 0),
    ),
    "Merrill holdings": (
        "COB Date,Symbol,Security Description,Quantity,Price ($),Value ($),Unrealized Gain/Loss ($)\n"
        "2/10/2026,BOLT,BOLT INC,4,50.00,200.00,(20.00)\n",
        ("merrill", {"BOLT": (4, 220)}, 0),
    ),
    "Revolut statement": (
        "Date,Ticker,Type,Quantity,Price per share,Total Amount,Currency,FX Rate\n"
        "2026-01-05T08:00:00Z,,CASH TOP-UP,,,EUR 200,EUR,1\n2026-01-13T09:00:00Z,BOLT,BUY - LIMIT,4,€20,€81,EUR,1\n"
        "2026-01-20T09:00:00Z,BOLT,TRANSFER FROM REVOLUT ONE TO REVOLUT TWO,4,,€0,EUR,1\n",
        ("revolut", {"BOLT.DE": (4, 101.25)}, 148.75),
    ),
    "Robinhood activity": (
        "Activity Date,Instrument,Description,Trans Code,Quantity,Price,Amount\n"
        "2/6/2026,BOLT,Bolt,ACATO,2S,,\n2/5/2026,BOLT,BOLT 3/20/2026 Put $45.00,OEXP,3S,,\n"
        '2/3/2026,BOLT,"Bolt\nCUSIP: 000000001",Buy,6,$50.00,($300.00)\n2/2/2026,,ACH Deposit,ACH,,,$400.00\n'
        ",,,,,,,For information only.\n",
        ("robinhood", {"BOLT": (4, 200)}, 100),
    ),
    "Saxo transactions": (
        "Trade Date,Type,Instrument,Instrument currency,Instrument Symbol,Event,Amount,Conversion Rate\n"
        "20-Jan-2026,Corporate action,Bolt Inc.,USD,BOLT:xnys,Dividend,4,0.8\n"
        "14-Jan-2026,Trade,Bolt Inc.,USD,BOLT:xnys,Buy 2 @ 50.00 USD,-80,0.8\n"
        "13-Jan-2026,Trade,Bolt AG,EUR,BOLT:xetr,Buy 5 @ 20.00 EUR,-104,1\n"
        "05-Jan-2026,Cash Transfer,,EUR,,Deposit,200,1\n",
        ("saxo", {"BOLT": (2, 100), "BOLT.DE": (5, 130)}, 25),
    ),
    "Scalable Capital transactions": (
        "date;status;reference;description;assetType;type;isin;shares;price;amount;fee;currency\n"
        "2026-01-14;Cancelled;b;Bolt AG;Security;Buy;DE0000000022;9;20,00;-180,00;0,00;EUR\n"
        "2026-01-13;Executed;a;Bolt AG;Security;Savings plan;DE0000000022;2,5;20,00;-50,00;0,00;EUR\n",
        ("scalable", {"BOLT.DE": (2.5, 62.5)}, 0),
    ),
    "Schwab positions": (SCHWAB_POSITIONS, ("schwab", {"BOLT": (10, 400), "ACME": (5, 450)}, 250)),
    "Schwab transactions": (SCHWAB_TRADES, ("schwab", {"BOLT": (6, 300)}, 501.7)),
    "Swissquote transactions": (
        "Date;Order #;Transaction;Symbol;Name;ISIN;Quantity;Unit price;Costs;Net Amount;Currency\n"
        "03-02-2026 15:40:00;2;Buy;BOLT;BOLT ORD;US0000000011;2.0;50.00;9.00;-109.00;USD\n"
        "02-02-2026 09:00:00;1;Payment;;;;1.0;200.00;0.00;200.00;USD\n",
        ("swissquote", {"BOLT": (2, 109)}, 91),
    ),
    "Trading 212 history": (TRADING_212, ("trading212", {"BOLT.DE": (5, 125), "PUB.L": (100, 502.5)}, 625)),
    "Vanguard holdings": (
        "Account Number,Investment Name,Symbol,Shares,Share Price,Total Value\n1,BOLT INC,BOLT,9,50,450\n"
        "1,Federal Money Market Fund,VMFXX,12.5,1,12.5\n",
        ("vanguard", {"BOLT": (9, None)}, 12.5),
    ),
    "Vanguard transactions": (
        "Trade Date,Transaction Type,Investment Name,Symbol,Shares,Share Price,Principal Amount,Net Amount\n"
        "02/03/2026,Transfer (incoming),BOLT INC,BOLT,5,0,0,0\n02/02/2026,Funds Received,CASH,,0,0,70,70\n",
        ("vanguard", {"BOLT": (5, None)}, 70),
    ),
    "XTB cash operations": (
        "ID;Type;Time;Comment;Symbol;Amount\n4;Stock sale;03.02.2026 16:00:00;CLOSE BUY 1/4 @ 20.000;BOLT.DE;20\n"
        "3;Stock purchase;14.01.2026 10:00:00;OPEN BUY 10 @ 2.500;PUB.UK;-40\n"
        "2;Stock purchase;13.01.2026 10:00:00;OPEN BUY 4 @ 20.000;BOLT.DE;-80\n"
        "1;Deposit;05.01.2026 09:00:00;Card;;200\n",
        ("xtb", {"PUB.L": (10, 50), "BOLT.DE": (3, 75)}, 125),
    ),
    "Yahoo Finance portfolio": (
        "Symbol,Current Price,Date,Trade Date,Purchase Price,Quantity,Commission\n"
        "ACME,120,2026/02/26,20260105,90,10,1\nBOLT,50,2026/02/26,,,,\n",
        ("main", {"ACME": (10, 901)}, 0),
    ),
}
