"""The stock phrases that sites put around a text, in several languages."""

from streamx.core.base.patterns import lazy

_SEE_ALSO = (
    r"related(?: \w+)?|(?:read|see) (?:more|also|next)|also read|(?:lesen sie|lies|siehe) auch"
    r"|auch (?:interessant|lesenswert)|mehr zum thema|schon gelesen|(?:à )?(?:lire|voir) aussi"
    r"|(?:lee|lea|leia|ver|veja) tamb\w+|puedes? (?:ver|leer)|te puede interesar|leggi anche"
    r"|lees ook|(?:czytaj|zobacz) (?:też|także|również)|читайте также|相关(?:阅读|文章|新闻|推荐)"
)
# The start of a line that only points to another page.
POINTER = lazy(rf"(?i)\W*(?:{_SEE_ALSO}) ?[:\uff1a]")
# A heading or a label after the text, which introduces further reading, a form or a profile.
CLOSING_LABEL = lazy(
    rf"(?i)\W*(?:{_SEE_ALSO}|further reading|you (?:may|might) also (?:like|enjoy)"
    r"|more (?:on|from|stories)\b.*|share(?: this\b.*)?|like this|about the authors?"
    r"|(?:media|press) contacts?|leave a (?:comment|reply)|was this \w+ helpful"
    r"|(?:zum )?weiterlesen|ähnliche \w+|(?:das|dies\w*) .*könnten? .*(?:interessieren|gefallen)"
    r"|(?:weitere|verwandte) (?:artikel|beiträge|meldungen|themen)|über (?:den autor|die autorin)"
    r"|(?:(?:diesen )?(?:artikel|beitrag) )?teilen(?: mit)?|gefällt mir|pressekontakt"
    r"|schreibe einen kommentar|war dieser \w+ hilfreich|sur le même \w+|partager|compartir)\W*"
)
# The link at the end of a teaser.
READ_ON = lazy(
    r"(?i)\W*(?:read (?:more|on|the rest)|continue reading|keep reading|full story|weiterlesen"
    r"|mehr (?:lesen|erfahren)|lire la suite|leer más|seguir leyendo|leia mais|leggi tutto"
    r"|lees (?:meer|verder)|czytaj (?:dalej|więcej)|читать далее|阅读全文|続きを読む"
    r"|(?:more|mehr|weiter|更多)\W*$)"
)
# What a site says, in lower case, in an appeal or a notice after the text. Searching for each of
# these is several times faster than one regular expression.
SIGN_OFFS = (
    "newsletter", "subscribe to", "subscribe now", "subscribe here", "subscribe for", "sign up for",
    "sign up to", "sign up here", "follow us ", "follow me ", "like us on", "download our app",
    "get the latest news", "latest stories", "rights reserved", "abonnier", "folgen sie uns",
    "folge uns", "folgt uns", "folgt mir", "rechte vorbehalten", "suscríbete", "suscribete",
    "síguenos", "abonnez", "suivez-nous", "subskryp",
)  # fmt: skip
# The start of a line after the text that has its copyright or its topics.
COLOPHON = lazy(
    r"(?i)©|copyright (?:©|\d)|(?:tags?|tagged|categor(?:y|ies)|filed under|credits|kategorien?"
    r"|schlag(?:wörter|worte)|stichworte|etiquetas|mots-clés) ?:"
)
# The start of a picture's credit or numbered caption.
CAPTION = lazy(
    r"(?i)\W*(?:(?:featured |header |title )?(?:image|photo|picture)s? ?(?:credits?|source)?"
    r"|(?:beitrags|titel|symbol)?(?:bild|foto)(?:s|er|quellen?|nachweis|credits?)?"
    r"|(?:figure|fig\.|abbildung|abb\.) ?\d+) ?:"
)
# The words that label a date as that of publication, or of a later change.
PUBLISHED = lazy(r"(?i)publi(?:sh|é|cad|ziert)|posted|veröffentl|erstellt|发布")
UPDATED = lazy(r"(?i)updat|modifi|aktualis|geändert|actualiz|mis à jour|更新")
