"""Seeded malformed HTML from every name that the standard's parser treats in its own way.

`soup` repeats a few tags so that they interact. This is the wide, thin counterpart.
"""

import random

_HTML = """
    a address applet area article aside b base basefont bgsound big blockquote body br button
    caption center code col colgroup datalist dd details dialog dir div dl dt em embed fieldset
    figcaption figure font footer form frame frameset h1 h2 h6 head header hgroup hr html i image
    img input keygen label legend li link listing main marquee menu menuitem meta nav nobr noscript
    object ol optgroup option p param pre rb rp rt rtc ruby s search section select selectedcontent
    small source span strike strong sub summary sup table tbody td template tfoot th thead tr track
    tt u ul var wbr isindex x-y DIV o:p é
"""
_RAW = "iframe noembed noframes script style textarea title xmp"
_FOREIGN = """
    svg math annotation-xml desc foreignobject title mi mn mo ms mtext mglyph malignmark g
    clippath fedropshadow lineargradient textpath altglyphdef
"""
_ATTRIBUTES = [
    *("id=a", "ID=2", "class=k", "class='l K'", "href=/1", "type=hidden", "type=HIDDEN", "lang=en"),
    *("lang=en-GB", "lang=''", "type=checkbox", "type=radio", "checked", "disabled", "required"),
    *("selected", "multiple", "size=2", "color=red", "face", "encoding=text/html", "viewbox=0"),
    *("encoding='APPLICATION/XHTML+XML'", "definitionurl=u", "xlink:href=u", "xml:lang=en"),
    *("xmlns=u", "xmlns:xlink=u", "a='&amp=&lt;&notit'", 'a="<\'>"', "a=`&#x41", "=", "a= b", "/"),
    *("a\0=\0", 'a="b"c', "'", "a='\r\n\xa0'"),
]
_DOCTYPES = [
    *("<!doctype html>", "<!DOCTYPE>", "<!doctypehtml x>", "<!doctype svg>", "<!doctype html \0"),
    *("<!doctype html system 'about:legacy-compat'>", "<!doctype html public>"),
    '<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN">',
    '<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN" "u">',
    "<!doctype html public '-//W3C//DTD XHTML 1.0 Frameset//EN''u' x>",
    '<!doctype html public "-//IETF//DTD HTML 2.0//>',
]
_SCRAPS = [
    *("a", "word ", " ", "\n", "\t", "\f", "\r", "\r\n", "\0", "\xa0", "é", "😀", "\ufeff", "\x0b"),
    *("<", ">", "</", "/>", "<!", "<!-", "<!--", "-->", "--!>", "-", "--", "<?", "?>", "=", '"'),
    *("<?a", "<?a-b_1 c?>", "<?xml v?>", "<?XML-stylesheet a>", "<?1>", "<?a?b>", "<?a.b>"),
    *("<![CDATA[", "]]>", "]", "<script", "</script", "</SCRIPT >", "<!--<script>", "</title/"),
    *("&", "&#", "&#x", "&amp", "&ampx", "&not", "&notin;", "&NotEqualTilde;", "&#13;", "&#32;"),
    *("&#xD800;", "&#x110000;", "&#99999999999999999999;", "&#x9F", "&#xFFFF;", "&Tab;", ";"),
]
_DECLARATIONS = [
    *("<meta charset=gbk>", "<meta charset='utf-16'>", "<meta charset=shift_jis>", "\x1b$B"),
    "<meta http-equiv=content-type content='text/html; charset=koi8-r'>",
]
_IN_FORMS = """
    select select option option option option optgroup optgroup fieldset fieldset legend input input
    button datalist div a svg
"""
_STATES = """
    disabled disabled disabled selected selected checked required multiple size=1 size=3
    type=checkbox type=hidden href=u xlink:href=u lang=en xml:lang=fr
"""
_NAMES = [*_HTML.split(), *_RAW.split(), *_FOREIGN.split()]

PIECES = [
    *(tag for name in _NAMES for tag in (f"<{name}>", f"</{name}>")),
    *(f"<input {attribute}>" for attribute in _ATTRIBUTES),
    *("<plaintext>", *_DOCTYPES, *_SCRAPS, *_DECLARATIONS),
]


def _tag(chance, name):
    attributes = chance.choices(_ATTRIBUTES, k=chance.choice([0, 0, 0, 1, 1, 3]))
    return f"<{' '.join([name, *attributes])}{chance.choice(['', '', '', '', '', '/', ' /'])}>"


def form(seed):
    """Return a page of nested controls, with the attributes that give them their states."""
    chance = random.Random(seed)
    parts = []
    for name in chance.choices(_IN_FORMS.split(), k=chance.randint(1, 16)):
        states = chance.choices(_STATES.split(), k=chance.choice([0, 0, 1, 2]))
        parts.append(f"</{name}>" if chance.random() < 0.2 else f"<{' '.join([name, *states])}>")
    return "".join(parts).encode()


def page(seed, pieces=40):
    """Return the bytes of a page in UTF-8."""
    chance = random.Random(seed)
    names = chance.sample(_NAMES, chance.randint(2, 10))
    names += chance.sample(["p", "b", "table", "svg", "math", "select", "template", "li"], 2)
    scraps = chance.choice([0.1, 0.3, 0.7])
    parts = [chance.choice(_DOCTYPES)] if chance.random() < 0.5 else []
    for _ in range(chance.randint(1, pieces)):
        name = chance.choice(names)
        if chance.random() < scraps:
            parts.append(chance.choice(_SCRAPS))
        elif chance.random() < 0.3:
            parts.append(f"</{name}>")
        else:
            parts.append(_tag(chance, name))
            if name in _RAW.split():  # Left open, it would swallow the rest of most pages.
                parts += [*chance.choices(_SCRAPS, k=chance.randrange(6)), f"</{name}>"]
    return "".join(parts).encode()
