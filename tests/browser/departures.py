"""The kinds of difference that are understood, each with the spelling that brings it about.

A kind explains a page only if the two agree in everything once that spelling is changed.
"""

import re
from typing import NamedTuple


class Departure(NamedTuple):
    """`pattern` becomes `replacement`: in the page from `context` on, or `in_selector`."""

    name: str
    standard: str  # What the standard says.
    example: str
    pattern: str
    replacement: str
    context: str = ""
    selector: str = ""  # Of the example. If set, the trees must be the same, and matches differ.
    in_selector: bool = False

    def avoided_in(self, page):
        if self.in_selector:
            selectors = [re.sub(self.pattern, self.replacement, css) for css in page.selectors]
            return page._replace(selectors=tuple(selectors))
        found = re.search(self.context.encode(), page.data, re.IGNORECASE | re.DOTALL)
        if found is None:
            return page
        pattern = re.compile(self.pattern.encode("latin-1"), re.IGNORECASE | re.DOTALL)
        rest = pattern.sub(self.replacement.encode(), page.data[found.start() :])
        return page._replace(data=page.data[: found.start()] + rest)


_SPACE_REFERENCE = "&(#10|#13|#32|Tab);"
_MIXED_CASE = "foreignobject|clippath|fedropshadow|lineargradient|textpath|altglyphdef"
# Each of these is read as U+FFFD. In the generated pages, no other bytes are broken.
_REPLACED = (
    r"&#0;|&#xD800;|&#x110000;|&#9{20};|\x00|\xff|\xed\xa0\x80|(?<![\x80-\xff])\x80"
    r"|(\xc3|\xe6\xb5|\xf0\x9f\x98)(?![\x80-\xbf])"
)

BY_CHROMIUM = [
    Departure(
        "drops NUL before the tree rules see it",
        "The data state emits U+0000. Only 'in body' and 'in table text' ignore it; in other modes "
        "it is 'anything else', which starts the body or ends a column group.",
        "\0<!--c-->",
        rf"((?:\A|>)(?:\s|{_SPACE_REFERENCE})*)\x00+",
        r"\1",
    ),
    Departure(
        "replaces NUL after `<`",
        "The tag open state reconsumes it in the data state, and 'in body' ignores it.",
        "<\0",
        r"<\x00+",
        "< ",
    ),
    Departure(
        "replaces NUL in a processing instruction",
        "The processing instruction data state appends any other character as it is.",
        "<?a \0>",
        r"\x00(?=[^>]*>)",
        "0",
        context=r"<\?[a-z_][^>]*\x00",
    ),
    Departure(
        "lets a frameset replace a body that holds U+FFFD",
        "In body, any character but white space and NUL sets frameset-ok to 'not ok'.",
        "&#0;<frameset>",
        rf"({_REPLACED})(?=.*<frameset)",
        "x",
    ),
    Departure(
        "keeps white space that is written as a reference at the page's start",
        "The modes before 'in head' ignore white space, however it was written.",
        "&#10;",
        rf"\A(\s|{_SPACE_REFERENCE})*{_SPACE_REFERENCE}",
        "",
    ),
    Departure(
        "reads `&#x;` as U+FFFD in a simple page",
        "A numeric reference with no digits stays as it is written.",
        "&#x;",
        "&#(x?);",
        r"&amp;#\1;",
    ),
    Departure(
        "opens no formatting element again for white space after the body",
        "'After body' treats it by the rules of 'in body', which reconstruct them.",
        "<p><b></p></body> ",
        rf"</(body|html)>(?=(</?(body|html)>|<!--.*?-->)*(\s|{_SPACE_REFERENCE}))",
        "",
    ),
    Departure(
        "opens formatting elements again for white space between a template's rows",
        "With a `template` as the current node it is table text, which is inserted as it is.",
        "<template><tr><b></tr> ",
        rf"(?<=>)(\s|{_SPACE_REFERENCE})+(?=<|\Z)",
        "",
        context=r"<template.*<(tr|td|th|tbody|thead|tfoot|caption|colgroup)\b",
    ),
    Departure(
        "does not count `search` as special",
        "It is in the special category, as `hgroup` is.",
        "<li><search><li>",
        r"(</?)search\b",
        r"\1hgroup",
    ),
    Departure(
        "leaves 'in template' at `base`, `basefont`, `bgsound`, `noframes` and `title`",
        "They follow the rules of 'in head' and leave the mode as it is, as `style` does.",
        "<template><base><td>",
        r"<(base|basefont|bgsound)\b[^>]*>|<(title|noframes)\b.*?</\2>",
        "<style></style>",
        context="<template",
    ),
    Departure(
        "ignores `</form>` in a template behind a special element",
        "Within template contents it closes a form that is in scope.",
        "<template><form><div></form>a",
        "</form>",
        "",
        context="<template.*<form",
    ),
    Departure(
        "ends a `noscript` in the head at `<head>`",
        "'In head noscript' ignores a `head` start tag.",
        "<noscript><head><link>",
        r"<head\b[^>]*>",
        "",
        context="<noscript",
    ),
    Departure(
        "gives an end tag SVG's case, and then misses the HTML element",
        "In foreign content only start tags are adjusted.",
        "<clippath><svg></clippath>a",
        f"</({_MIXED_CASE})>",
        "",
        context=rf"<({_MIXED_CASE})\b.*<svg.*</\1>",
    ),
    Departure(
        "misses an SVG element with capitals from within MathML",
        "In foreign content an end tag is compared with each open element's name in lower case.",
        "<svg><foreignObject><math></foreignObject>a",
        f"</({_MIXED_CASE})>",
        "",
        context=rf"<svg.*<({_MIXED_CASE})\b.*<math.*</\1>",
    ),
    Departure(
        "matches `img[usemap]` with `:link` and `:any-link`",
        "Of the HTML elements, only `a` and `area` with an `href` are links.",
        "<img usemap=#m>",
        r"(?<=\s)usemap\b",
        "data-map",
        selector=":any-link",
    ),
    Departure(
        "matches `button` with `:optional`",
        "Only `input`, `select` and `textarea` can be optional.",
        "<button>",
        ":optional",
        ":optional:not(button)",
        selector=":optional",
        in_selector=True,
    ),
]

BY_STREAMX = [
    Departure(
        "`:lang()` takes a malformed tag by its start",
        "A language tag is matched by its subtags, which are letters and digits.",
        "<p lang=en-GB/>",
        r"\blang=en-GB/",
        "lang=en-GB /",
        selector=":lang(en)",
    ),
    Departure(
        "`:lang()` does not read `<meta http-equiv=content-language>`",
        "It gives the language of an element that has no `lang` on itself or above.",
        "<meta http-equiv=content-language content=en>",
        r"(http-equiv=.?)content-language",
        r"\1none",
        selector=":lang(en)",
    ),
    Departure(
        "`:checked` matches every radio button of a group that has the attribute",
        "Checking one unchecks the others of its group.",
        "<form><input type=radio name=a checked><input type=radio name=a checked>",
        r"(type=.?)radio",
        r"\1checkbox",
        selector=":checked",
    ),
    Departure(
        "an option inside a `selectedcontent` is copied into it when it ends",
        "It is copied as it is inserted, still empty, which takes it out of its `select`.",
        "<select><selectedcontent><option>a",
        r"<selectedcontent\b(?=((?!</selectedcontent).)*<option)",
        "<span",
    ),
    Departure(
        "`:checked` takes the copy of a nested option in a `selectedcontent` for the first option",
        "The option that was chosen before the copy was made stays chosen.",
        "<select><selectedcontent></selectedcontent><option><div><option>",
        r"<selectedcontent\b(?=.*<option((?!</option).)*<option)",
        "<span",
        selector=":checked",
    ),
]
