"""WARC archives, written by warcio, which shares no code with the reader."""

import io

from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter


def response(url, body, status="200 OK", warc=None, **headers):
    headers = {"Content_Type": "text/html", **headers}
    fields = [(name.replace("_", "-"), value) for name, value in headers.items() if value]
    return url, body, StatusAndHeaders(status, fields, "HTTP/1.1"), warc


def archive(*responses, gzip=False):
    file = io.BytesIO()
    writer = WARCWriter(file, gzip=gzip)
    writer.write_record(writer.create_warcinfo_record("crawl", {"software": "a test"}))
    for url, body, headers, warc in responses:
        request = StatusAndHeaders("GET / HTTP/1.1", [], is_http_request=True)
        writer.write_record(writer.create_warc_record(url, "request", http_headers=request))
        writer.write_record(
            writer.create_warc_record(
                url,
                "response",
                io.BytesIO(body),
                len(body),
                http_headers=headers,
                warc_headers_dict=warc,
            )
        )
    return file.getvalue()
