"""A web server on loopback."""

import sys
import threading
from collections import namedtuple
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PATIENCE = 20  # Seconds after which a test that has gone wrong gives up.

Call = namedtuple("Call", "verb target headers body")


class Site(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.pages = {}
        self.calls = []
        self.hung_up = threading.Event()

    @property
    def requests(self):
        return [call.headers for call in self.calls]

    def serve(self, path, body=b"", status=200, stalls=False, **headers):
        """The path `*` answers for all others."""
        headers = {"Content_Length": len(body), **headers}
        self.pages[path] = (status, headers, body, stalls)
        return self.url + path

    def handle_error(self, request, address):
        if isinstance(sys.exception(), ConnectionError):  # The client left data unread.
            self.hung_up.set()
        else:
            super().handle_error(request, address)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        target = self.requestline.split()[1]  # `path` has its leading slashes joined.
        self.server.calls.append(Call(self.command, target, self.headers, sent))
        pages = self.server.pages
        status, headers, body, stalls = pages.get(self.path.partition("?")[0]) or pages["*"]
        self.send_response(status)
        for name, value in headers.items():
            if value is not None:
                self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(b"" if self.command == "HEAD" else body)
        if stalls:
            self.connection.settimeout(PATIENCE)
            if not self.connection.recv(1):
                self.server.hung_up.set()

    do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = do_OPTIONS = do_GET

    def log_message(self, *arguments):
        pass


def run_site():
    with Site() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()
