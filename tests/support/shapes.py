"""Big pages made of one repeated unit, generated in chunks. Each ends with a link to /end."""

_ROW = '<tr id="r{0}"><td>{0}</td><td><a href="/n/{0}">Number {0}</a></td></tr>\n'

# What comes first, the unit with its running number, and what comes last.
SHAPES = {
    "rows": ("<table>", _ROW, "</table>"),
    "rows_without_end_tags": ("<table>", "<tr><td>{0}<td>Number {0}\n", "</table>"),
    "rows_with_strays": ("<table>", _ROW + "stray {0}", "</table>"),
    "rows_then_stray": ("<table>", _ROW, "<i>stray</i></table>"),
    "items": ("<ul>", "<li><b>{0}</b><!-- note --><script>f({0})</script>", "</ul>"),
    "paragraphs": ("", "<p>第{0}段 &amp; more\r\n", ""),
    "inside_font": ("<font color=red><div>", "<p>{0}</p>", "</div></font>"),
    "late_misnesting": ("<i><div>", "<p>{0}</p>", "</i>tail</div>"),
    "late_body": ("", "<p>{0}</p>", "<body id=late>"),
    "misnesting": ("", "<i><b>{0}</i></b>", ""),
    "options": ("<select>", "<option>{0}", "</select>"),
    "custom_names": ("", "<n-{0}></n-{0}>", ""),
    "one_text": ("<pre>", "{0}\n", "</pre>"),
    "one_script": ("<script>", "x = '</scr' < {0};", "</script>"),
    "one_comment": ("<!--", "> -{0}- ", "-->"),
    "one_attribute": ("<img alt='", "{0}>", "'>"),
    "many_attributes": ("<p", " k{0}=v", "></p>"),
    "references": ("<p>", "&lt;&copy{0}&#65;&none{0}", "</p>"),
    "angle_brackets": ("<p>", "<{0} <", " </p>"),
    "stray_end_tags": ("", "<span></n>", ""),
    "deep_blocks": ("", "<div>", ""),
    "deep_formatting": ("", "<b id={0}>", ""),
    "deep_tables": ("", "<table><td>", ""),
    "deep_lists": ("", "<ol><li>", ""),
    "deep_svg": ("<svg>", "<g>", "</svg>"),
}


def generate(name, units):
    head, unit, tail = SHAPES[name]
    yield f"<!doctype html><meta charset=utf-8><body>{head}".encode()
    for start in range(0, units, 1000):
        yield "".join(map(unit.format, range(start, min(start + 1000, units)))).encode()
    yield f'{tail}<a href="/end">end</a>'.encode()
