"""Big pages made of repeated units, generated in chunks. Each ends with a link to /end."""

from itertools import zip_longest

_ROW = '<tr id="r{0}"><td>{0}</td><td><a href="/n/{0}">Number {0}</a></td></tr>\n'

# A part, a unit that repeats with its running number, a part, and so on.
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
    "misnested_blocks": ("<div>", "<b><p>{0}</b></p>", "</div>"),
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
    "deep_texts": ("", "<div>{0}", "", "</div>{0}"),
    "deep_names": ("", "<n-{0}>", "", "</m-{0}>"),
    "deep_templates": ("", "<template>", "", "</template>"),
    "deep_selects": ("", "<select><object>", "", "<p>{0}"),
    "deep_then_items": ("", "<div>", "", "<li></li>"),
    "deep_then_tables": ("", "<div>", "", "<table>{0}</table>"),
    "deep_then_links": ("<a>", "<div>", "", "<a>{0}</a>"),
    "deep_then_body_ends": ("<p>", "<rt>", "", "</body>"),
    "deep_then_body_tags": ("", "<div>", "", "<body k{0}=v>"),
    "deep_misnesting": ("", "<b id={0}>", "<div>", "</b>"),
    "same_formatting": ("", "<b>", "", "</b>"),
    "body_tags": ("", "<body k{0}=v><p>{0}", ""),
    "cells_with_open_objects": ("<table>", "<tr><td><object>", "</table>"),
    "chosen_options": (
        "<select><button><selectedcontent></button>",
        "<option selected>{0}",
        "</select>",
    ),
    "wide_tag_and_many_links": ("<div", " k{0}=v", ">", "<a>{0}</a>"),
    "one_name": ("<n", "-{0}", ">"),
    "one_reference": ("<p>&", "a{0}", "</p>"),
    "spaces_in_a_table": ("<table>", " \n", "</table>"),
    "nuls": ("<p>", "\0{0}", "</p>"),
}


def generate(name, units):
    head, *parts = SHAPES[name]
    text = f"<!doctype html><meta charset=utf-8><body>{head}"
    for unit, after in zip_longest(parts[::2], parts[1::2], fillvalue=""):
        yield text.encode()
        for start in range(0, units, 1000):
            yield "".join(map(unit.format, range(start, min(start + 1000, units)))).encode()
        text = after
    yield f'{text}<a href="/end">end</a>'.encode()
