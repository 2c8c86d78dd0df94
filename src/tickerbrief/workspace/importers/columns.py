"""What brokers call their columns."""

import re
from collections.abc import Sequence

# For each role, the names that fill it, best first: in lower case, without spaces or punctuation.
_NAMES = {
    "symbol": "symbol ticker tickersymbol symbolticker yahoosymbol yahooticker symbolcusip stocksymbol stockticker"
    " securitysymbol tradingsymbol symbols tickers epic tidm stockcode code instrument stock",
    "exchange": "listingexchange exchange market",
    "name": "name description securitydescription investmentname securityname companyname company",
    "asset": "securitytype assettype assetclass assetcategory instrumenttype",
    "action": "action buysell side transactiontype transcode transaction activity activitytype",
    "type": "type",  # an action, a kind of asset or a kind of account, as the broker pleases
    "quantity": "quantity qty shares units noofshares numberofshares sharesheld quantityheld position",
    "paid": "purchaseprice averagecostbasis averagecost avgcost unitcost costpershare costshare costbasisprice"
    " costbasispershare costprice pricepaid buyprice averageprice avgprice",
    "traded_at": "tradeprice tprice executionprice fillprice",
    "price": "price shareprice unitprice priceshare pricepershare",
    "last_price": "lastprice currentprice marketprice markprice closeprice last",
    "cost": "costbasistotal totalcostbasis costbasis costbasismoney totalcost bookcost bookvalue cost",
    "value": "marketvalue currentvalue endingvalue totalvalue positionvalue value",
    "gain": "unrealizedgainloss unrealisedgainloss totalgainlossdollar",
    "amount": "netamount amount netcash total principalamount",
    "fee": "fee fees commission commissions ibcommission commissionfees feescomm commfee fixedcost",
    "currency": "currency currencyprimary currencypriceshare ccy",
    "trade_date": "tradedate transactiondate rundate activitydate purchasedate dateacquired",
    "as_of": "asof asofdate cobdate reportdate",
    "date": "date datetime time",
    "isin": "isin cusip sedol",
}
_ROLES = {role: names.split() for role, names in _NAMES.items()}
_KNOWN = {name for names in _ROLES.values() for name in names}
# A row of data may hold these words too.
_EVERYDAY = {"code", "instrument", "stock", "epic", "market", "fee", "cost"}


def roles_of(header: Sequence[str]) -> dict[str, int]:
    """Return the position of each role that the header fills."""
    names = [_name(cell) for cell in header]
    order = {**_ROLES, "fee": ["commission"], "more_fees": ["fees", "fee"]} if "commission" in names else _ROLES
    found = {role: next((names.index(n) for n in wanted if n in names), None) for role, wanted in order.items()}
    return {role: position for role, position in found.items() if position is not None}


def is_header(row: Sequence[str], *, within_table: bool) -> bool:
    """Return whether the row names columns. Within a table, an everyday word such as "cost" does not count."""
    if any(re.fullmatch(r"[-+($ ]*\d[\d.,/ )-]*", cell) for cell in row):
        return False
    # COST and TIME are symbols too.
    names = {_name(cell) for cell in row if len(cell) > 4 or not cell.isupper()} - {""}
    if within_table:
        names -= _EVERYDAY
    elif names:
        names = set(map(_name, row)) - {""}
    return len(names) > 1 or not names.isdisjoint(_ROLES["symbol"])


def _name(cell: str) -> str:
    """Tries "Qty (Quantity)" whole, then without its brackets, then by what is in them."""
    spellings = (cell, *re.split(r"[()]", cell)[:2]) if "(" in cell and "%" not in cell else (cell,)
    names = [re.sub(r"[^a-z0-9%]", "", spelling[:60].lower()) for spelling in spellings]
    return next((name for name in names if name in _KNOWN), "")
