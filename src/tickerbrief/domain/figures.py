"""How figures and dates are written for the reader, the same in every output."""

from datetime import date

MINUS = "−"

# Yahoo quotes some markets in hundredths of their currency.
MAJOR_UNITS = {"GBp": "GBP", "GBX": "GBP", "ZAc": "ZAR", "ILA": "ILS"}
_SIGNS = {"USD": "$", "EUR": "€", "GBP": "£", "JPY": "¥", "INR": "₹"}
_MAGNITUDES = ((1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "K"))


def major_currency(currency: str) -> str:
    return MAJOR_UNITS.get(currency, currency)


def number(value: float, places: int = 2, *, signed: bool = False) -> str:
    digits = f"{abs(value):,.{places}f}"
    if not digits.strip("0.,"):
        return digits
    return (MINUS if value < 0 else "+" if signed else "") + digits


def percent(value: float, places: int = 1, *, signed: bool = True) -> str:
    return number(value, places, signed=signed) + "%"


def compact(value: float) -> str:
    """4.49T, 360.81M or 950."""
    for size, letter in _MAGNITUDES:
        if round(abs(value) / size, 5) >= 1:
            return number(value / size) + letter
    return number(value, 0)


def price(value: float, currency: str) -> str:
    return _in_currency(number(value, 4 if 0 < abs(value) < 1 else 2), currency)


def money(value: float, currency: str) -> str:
    """Return a large amount: $4.49T."""
    return _in_currency(compact(value), currency)


def _in_currency(amount: str, currency: str) -> str:
    if currency in ("GBp", "GBX"):
        return amount + "p"
    if currency in _SIGNS:
        return (MINUS if amount.startswith(MINUS) else "") + _SIGNS[currency] + amount.removeprefix(MINUS)
    return f"{amount} {currency}".rstrip()


def day(when: date, *, year: bool = False) -> str:
    """Thu 26 Feb."""
    return f"{when:%a} {when.day} {when:%b}" + (f" {when.year}" if year else "")


def count(how_many: int, noun: str, plural: str = "") -> str:
    return f"{how_many:,} {noun if how_many == 1 else plural or noun + 's'}"


def listed(names: list[str] | tuple[str, ...], most: int = 6) -> str:
    """A, B, C and 4 more."""
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")
