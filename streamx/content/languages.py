"""The language that a page declares. It is never guessed from the text."""

import re

from streamx.content.evidence import Evidence

_TAG = re.compile(r"([A-Za-z]{2,3})((?:[-_][A-Za-z\d]{2,8})*)")
_METAS = "content-language dc.language dcterms.language language og:locale"


def language_of(evidence: Evidence) -> str | None:
    """Return a BCP 47 tag in its usual case, such as `en-GB` or `zh-Hant`."""
    document = evidence.page.document
    roots = document.select("html, body") or filter(None, [document.root])
    declared = [root.get(name, "") for root in roots for name in ("lang", "xml:lang")]
    declared += [
        meta.get("content", "") for meta in document.select("meta[http-equiv=content-language i]")
    ]
    for text in declared + evidence.linked_data.texts("inLanguage") + evidence.declared(_METAS):
        if (tag := _TAG.fullmatch(text.strip())) and tag[1].lower() != "und":
            return "-".join([tag[1].lower(), *map(_cased, re.split("[-_]", tag[2])[1:])])
    return None


def _cased(subtag: str) -> str:
    return {2: subtag.upper(), 4: subtag.title()}.get(len(subtag), subtag.lower())
