"""Reading numbers and prices. An ambiguous number is an error, and is never guessed."""

import math
import re
import unicodedata
from collections.abc import Callable
from decimal import Decimal
from functools import cache, lru_cache
from typing import Any

from streamx.rules.formats import units

_SPACES = " '\N{RIGHT SINGLE QUOTATION MARK}"
_MINUS = "-\N{MINUS SIGN}\N{EN DASH}"
_SIGNED = re.compile(rf"([{_MINUS}+]?)([\d.,][\d.,{_SPACES}]*)([eE][+-]?\d{{1,3}})?")
_AMOUNT = re.compile(rf"\d+(?:[.,{_SPACES}]\d+)*")
_GROUPED = re.compile(
    rf"\d*|[^\D0]\d{{0,2}}([.,{_SPACES}])\d{{3}}(?:\1\d{{3}})*|[^\D0]\d?(?:,\d\d)+,\d{{3}}"
)
IN_DOUBT = re.compile(r"[^\D0]\d{0,2}[.,]\d{3}")
_SHORT_CURRENCY = r"(?:[A-Z]{1,3}\$?|(?:Rs|Rp|[Kk]r|S?Fr|zł|Kč|Ksh|Tk|lei|Ft|S/)\.?)"
_NEGATIVE = re.compile(
    rf"(?:^|[\s(:])[{_MINUS}](?:[^\w\s]*|{_SHORT_CURRENCY}) ?$|[^\w\s] ?[{_MINUS}]$"
)
_THREE_DECIMALS = re.compile(r"\b(?:BHD|IQD|JOD|KWD|LYD|OMR|TND|KD|BD|DT|BTC|ETH)\b")
_DOT_GROUPS = re.compile(
    r"€|₺|₫|₽|₴|R\$|(?<![^\W\d])(?:EUR|[Ee]uros?|Rp|kr|TL|lei|Ft|zł|Kč|грн|руб|IDR|VND|BRL|DKK|TRY"
    r"|PLN|CZK|SEK|NOK|HUF|RON|RUB|UAH)(?![^\W\d])"
)
_CURRENCY = r"(?:[A-Z]{1,3})?\W*"
_BRACKET = re.compile(rf"{_CURRENCY}\({_CURRENCY}")
_DASH_BEFORE = re.compile(
    rf"\w [{_MINUS}] \W*$|^[{_MINUS}] (?:\W+|{_SHORT_CURRENCY} ?)$"
    rf"|^{_SHORT_CURRENCY}(?<!\W)[{_MINUS}]$"
    r"|(?:[▲△]|^[\u2010\u2012\u2014])\W?$"  # Japanese accounts mark a loss by a triangle.
)
_DASH_AND_WORD = re.compile(rf"[{_MINUS}]\S{{1,5}} ?")
_DASH_AFTER = re.compile(rf"[{_MINUS}](?: ?[^\w\s]| [A-Z]{{3}})?")
_WITHOUT_SPACES = str.maketrans("", "", _SPACES)
_LONGEST_CACHED = 100  # Characters. This keeps the cache small.
_SAY_WHICH = "Name the decimal mark, as in {{{0}: {{decimal: '.'}}}} or {{{0}: {{decimal: ','}}}}."


def reader(name: str, decimal: str | None, is_exact: bool) -> Callable[[str], Any]:
    if name == "int":
        return lambda text: _whole(text, decimal)
    read = _price if name == "price" else _number
    if is_exact:
        return lambda text: read(text, decimal)
    if name == "price":
        return lambda text: _finite(read(text, decimal))
    return lambda text: _int_or_float(read(text, decimal))


def _finite(number: Decimal) -> float:
    value = float(number)
    if not math.isfinite(value) or (number and not value):
        raise ValueError("it is beyond the range of a float.")
    return value


def _int_or_float(number: Decimal) -> int | float:
    return int(number) if number.as_tuple().exponent == 0 else _finite(number)


def _normal(text: str) -> str:
    """Full-width digits and all kinds of space become plain. `5²` must not become 52."""
    if text.isascii():
        return " ".join(text.split())
    if any(unicodedata.category(character) == "No" for character in text):
        raise ValueError("it holds a fraction or a raised digit.")
    return " ".join(unicodedata.normalize("NFKC", text).split())


def _whole(text: str, decimal: str | None) -> int:
    if text.isdecimal():
        return int(text)
    digits = _normal(text).lstrip(_MINUS + "+")
    if decimal is None and IN_DOUBT.fullmatch(digits):
        if "." in digits:
            raise ValueError(f"its point may or may not group digits. {_SAY_WHICH.format('int')}")
        decimal = "."
    number = _number(text, decimal, "int")
    if number != number.to_integral_value():
        raise ValueError("it is not a whole number. Use the format num.")
    return int(number)


def _number(text: str, decimal: str | None, name: str = "num") -> Decimal:
    match = _SIGNED.fullmatch(_normal(text))
    if match is None or not any(map(str.isdecimal, match[2])):
        raise ValueError("it is not a number. Cut the number out with a regexp, or use price.")
    sign, digits, exponent = match.groups("")
    if decimal is None and "," in digits and IN_DOUBT.fullmatch(digits):
        raise ValueError(f"its comma may or may not group digits. {_SAY_WHICH.format(name)}")
    number = _amount(digits, decimal or _decimal_mark(digits), name)
    return Decimal(f"{'-' if sign.strip('+') else ''}{number:f}{exponent}")


def _decimal_mark(digits: str) -> str:
    """Return the decimal mark: the last point or comma, unless that character is repeated."""
    last = max(".,", key=digits.rfind)
    return last if digits.count(last) < 2 else ".,".replace(last, "")


@cache
def _number_parser() -> Callable[[str, str], Decimal | None]:
    """Import price-parser on first use. An `import` for each number would be slow."""
    from price_parser.parser import parse_number

    return parse_number


def _amount(digits: str, mark: str, name: str) -> Decimal:
    whole, _, fraction = digits.partition(mark)
    number = None
    if _GROUPED.fullmatch(whole) and (not fraction or fraction.isdecimal()):
        number = _number_parser()(digits.translate(_WITHOUT_SPACES), mark)
    if number is None:
        raise ValueError(
            f"its digits are not grouped as those of one number with the decimal mark {mark!r}. "
            + _SAY_WHICH.format(name)
        )
    return number


def _price(text: str, decimal: str | None) -> Decimal:
    text = _normal(text)
    amounts = list(_AMOUNT.finditer(text))
    if len(amounts) != 1:
        count = "several numbers. Cut the price out with a regexp" if amounts else "no number"
        raise ValueError(f"it holds {count}.")
    digits = amounts[0][0]
    before, after = text[: amounts[0].start()], text[amounts[0].end() :]
    if before.endswith((".", ",")) and digits.isdecimal() and _starts_fraction(before, digits):
        before, digits = before[:-1], before[-1] + digits
    is_negative = (_is_negative if len(text) > _LONGEST_CACHED else _cached_sign)(before, after)
    amount = _amount(digits, decimal or _price_mark(digits, text), "price")
    return -amount if is_negative else amount


def _is_negative(before: str, after: str) -> bool:
    """Read the text around a price's digits. Refuse a multiplier, or a sign that is ambiguous."""
    if unit := units.unit_around(before, after):
        raise ValueError(f"{unit!r} changes what the number means. Use a function.")
    is_negative = _NEGATIVE.search(before) is not None
    is_bracketed = after.endswith(")") and _BRACKET.fullmatch(before)
    has_dash = _DASH_AFTER.fullmatch(after) or _DASH_BEFORE.search(before)
    if is_bracketed or has_dash or (not is_negative and _DASH_AND_WORD.fullmatch(before)):
        raise ValueError("it may or may not be negative. Cut the price out with a regexp.")
    return is_negative


# The prices of one site differ in their digits, and seldom in the text around the digits.
_cached_sign = lru_cache(maxsize=256)(_is_negative)


def _starts_fraction(before: str, digits: str) -> bool:
    """The point of `$.99` is a decimal mark. That of `Rs.500` and `₹.500` ends an abbreviation."""
    lead = before[:-1].rstrip(_MINUS)
    if re.search(r"(?:^|[$£] ?|[:(] ?|[a-z]{3} )$", lead):
        return True
    is_code = len(digits) < 3 and re.search(r"\b(?!INR|RS)[A-Z]{2,3}$", lead)
    is_word = lead[-1] in ".,/₹৳" or unicodedata.category(lead[-1])[0] in "LM"
    if is_word and not is_code and lead == before[:-1]:
        return False
    raise ValueError(
        f"the {before[-1]!r} before its digits may or may not be a decimal mark. Cut the price "
        "out with a regexp."
    )


def _price_mark(digits: str, text: str) -> str:
    """Return a price's decimal mark. The currency decides cases such as `$1,299` and `1.299 €`."""
    if not IN_DOUBT.fullmatch(digits):
        return _decimal_mark(digits)
    groups_with_dot = _DOT_GROUPS.search(text) is not None
    if not _THREE_DECIMALS.search(text):
        if "." in digits and groups_with_dot:
            return ","
        if "," in digits and (not groups_with_dot or text.startswith("€")):
            return "."
    raise ValueError(
        f"its last three digits may or may not be decimals. {_SAY_WHICH.format('price')}"
    )
