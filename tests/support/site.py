"""A web server on loopback."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PATIENCE = 20  # Seconds after which a test that has gone wrong gives up.


class Site(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.pages = {}
        self.requests = []
        self.hung_up = threading.Event()

    def serve(self, path, body=b"", status=200, stalls=False, **headers):
        headers = {"Content_Length": len(body), **headers}
        self.pages[path] = (status, headers, body, stalls)
        return self.url + path


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.headers)
        status, headers, body, stalls = self.server.pages[self.path.partition("?")[0]]
        self.send_response(status)
        for name, value in headers.items():
            if value is not None:
                self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(body)
        if stalls:
            self.connection.settimeout(PATIENCE)
            if not self.connection.recv(1):
                self.server.hung_up.set()

    def log_message(self, *arguments):
        pass


def run_site():
    with Site() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()
