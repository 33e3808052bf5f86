"""The words that change what a number means: multiples such as `k`, and fractions such as `¢`."""

from streamx.core.base.patterns import lazy

_WORDS = (
    r"hundreds?|thousands?|(?:m|b|tr)[ií]l+[ijy]?[oóaö](?:n|rd|r\b)\w*|[mb]ilh\w+|lakhs?|lacs?"
    r"|crores?|tausend|duizend|tusen|tusind|tuhatta|tysi[ąę]\w+|tisíc\w*|ribu|juta|triliun|nghìn"
    r"|ngàn|triệu|t[ỷỉ]|тысяч\w*|тисяч\w*|милли(?:он|ард)\w*|міль(?:йон|ярд)\w*|тыс|тис|млн|млрд|трлн"
    r"|mio|mrd|mln|mld|tsd|[tkm](?:eur|usd|sek|nok|dkk|chf|gbp|kr)"
    r"|(?:m|b|tr)il+[ij](?:oe|oa|ó|o[ao]|un|jo|jard)\w*|t[ūu]kst\w*|tuhat|hiljad\w*|tisu[ćč]\w*"
    r"|хиляд\w*|хиљад\w*|милион\w*|милиард\w*|милијард\w*|(?:δισ|τρισ)(?:εκατ\w*)?"
)
_ABBREVIATIONS = (
    r"[kmb]|mm|mn|bn|tn|trn|bln|mil|mill|mille|mila|mi|bi|mia|mds?|mlrd|cr|tys|tis|rb|jt|bin|ezer"
    r"|mii|grand|thou|cts?|cents?|c[eé]nt[aieé][vms]\w+|pence|penny|paise|paisa|sen|[øö]re|gr"
    r"|grosz\w*|kuruş|коп\w*|к|χιλ\w*|εκατ\w*|fils|[cp]"
    r"|milj|miln|mlj|mljrd|mlr|mdr|mdkr|mnkr|tuh|хил|мил|tr|tln|bio(?=\.)|bil|trill|mlyn|mlyr"
)
# In these scripts a word's end is not marked, or `\b` does not find it.
_SIGNS = (
    "[%‰¢万萬亿億兆千仟百佰十拾만억천백십조角毛分銭]|लाख|करोड|हज़?ार|अरब|লাখ|লক্ষ|কোটি|হাজার|லட்ச|கோடி"
    "|ஆயிர|లక్ష|కోట్ల|พัน|หมื่น|แสน|ล้าน|สตางค์|[أاآ]لا?ف|مليون|ملايين|مليار|هزار|میلیون|میلیارد|لاکھ"
    "|کروڑ|אלף|מיליון|מיליארד"
)
_AFTER = lazy(
    rf"(?i)[\s+多余餘여-]*(?:{_SIGNS}|(?:{_WORDS}|{_ABBREVIATIONS})\b)"
    r"|(?:[lwt]|tr)\b| (?-i:L\b|T\b(?!-))"  # Lakh, wan, trillion or Tausend, triệu.
    # After the currency, as in "5 € Mio." and "5 (in lakhs)".
    rf"|\s*(?:[$€£¥₹]|(?-i:[A-Z]{{3}}) )?\s*(?:\(?(?:in )?(?:{_WORDS})|[kmb]|mm|mn|bn|cr)\b"
    r"|\s*[元块塊圆][一二两三四五六七八九半](?:[角毛]|$)"
)
_BEFORE = lazy(
    rf"(?i)(?:\b(?:{_WORDS})|\b[kmt]€|\b(?-i:k)[$£]|^[%¢]|(?:{_SIGNS})[元円원])[^\w$€£¥₹]{{0,3}}$"
)


def unit_around(before: str, after: str) -> str:
    """Return the unit of the number that stands between these texts, or an empty string."""
    match = _AFTER.match(after) or _BEFORE.search(before, max(len(before) - 24, 0))
    return match[0].strip() if match else ""
