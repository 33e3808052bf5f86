"""Archives of files, as their programs write them."""

import base64
import io
import quopri
import tarfile
import zipfile


def _bytes(content):
    return content.encode() if isinstance(content, str) else content


def zip_of(files, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def tar_of(files, packing="", format=tarfile.PAX_FORMAT):
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode=f"w:{packing}", format=format) as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(_bytes(content))
            archive.addfile(entry, io.BytesIO(_bytes(content)))
    return file.getvalue()


def part(body, location="https://a.example/", kind="text/html", coding="quoted-printable", id="x"):
    encode = {"base64": base64.encodebytes, "quoted-printable": quopri.encodestring}.get(coding)
    body = encode(_bytes(body)).replace(b"\n", b"\r\n") if encode else _bytes(body)
    header = (
        f"Content-Type: {kind}\r\nContent-ID: <{id}>\r\n"
        f"Content-Transfer-Encoding: {coding}\r\nContent-Location: {location}\r\n\r\n"
    )
    return header.encode() + body


def mhtml_of(*parts, parameters=""):
    header = (
        "From: <Saved by Blink>\r\nMIME-Version: 1.0\r\nContent-Type: multipart/related;\r\n"
        f'\ttype="text/html";{parameters}\r\n\tboundary="----Part--x----"\r\n\r\n'
    )
    return (
        b"\r\n------Part--x----\r\n".join([header.encode(), *parts])
        + b"\r\n------Part--x------\r\n"
    )


def epub_of(chapters, spine, more=None):
    """`chapters` maps a link, relative to the package file, to the file's path and content."""
    items = "".join(
        f'<item id="{number}" href="{link}" media-type="application/xhtml+xml"/>'
        for number, link in enumerate(chapters)
    )
    order = "".join(f'<itemref idref="{number}"/>' for number in spine)
    files = {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": "<container "
        'xmlns="urn:oasis:names:tc:opendocument:xmlns:container">'
        '<rootfiles><rootfile full-path="OPS/book.opf"/></rootfiles></container>',
        "OPS/book.opf": '<package xmlns="http://www.idpf.org/2007/opf">'
        f"<manifest>{items}</manifest><spine>{order}</spine></package>",
    }
    return zip_of(files | dict(filter(None, chapters.values())) | (more or {}))
