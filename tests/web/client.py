"""A client of the page that needs no browser, and knows nothing of the firmware."""

import http.client
import json
import socket
import time

CODE = "246810"
PATIENCE = 90  # the server runs at low priority, so a busy machine starts it slowly


def until(condition, seconds=PATIENCE):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Client:
    def __init__(self, port):
        self.port, self.cookie = port, None

    def request(self, path, body=None, **headers):
        """The response, with its `text` and any `json`. A body that is not bytes is sent as JSON."""
        sent = {"Cookie": self.cookie} if self.cookie else {}
        if body is not None:
            sent["Content-Type"] = "application/json"
            body = body if isinstance(body, bytes) else json.dumps(body).encode()
        sent |= {name.replace("_", "-"): value for name, value in headers.items()}
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        try:
            connection.request("GET" if body is None else "POST", path, body, sent)
            response = connection.getresponse()
            response.text = response.read().decode()
        finally:
            connection.close()
        response.json = json.loads(response.text) if "json" in response.headers.get("Content-Type", "") else None
        return response

    def pair(self, code=CODE):
        response = self.request("/api/pair", {"code": code})
        assert response.status == 200, response.text
        self.cookie = response.headers["Set-Cookie"].partition(";")[0]
        return self

    def stamp(self):
        return self.request("/api/state").headers["Stamp"]

    def act(self, verb, **more):
        return self.request("/api/act", {"verb": verb, "stamp": self.stamp(), **more})

    def live(self, receive_buffer=None):
        return LivePage(self.port, self.cookie, receive_buffer)


class LivePage:
    """A bare WebSocket to /api/live. It reads only when asked, so one that is left alone is a stalled page."""

    def __init__(self, port, cookie, receive_buffer=None):
        self.socket = socket.socket()
        self.socket.settimeout(PATIENCE)
        if receive_buffer:
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
        self.socket.connect(("127.0.0.1", port))
        self.socket.sendall(
            f"GET /api/live HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nCookie: {cookie}\r\nConnection: Upgrade\r\n"
            f"Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
        )
        self._stream = self.socket.makefile("rb")
        self.status = int(self._stream.readline().split()[1])
        while self._stream.readline().strip():
            pass

    def receive(self):
        """The next message. A close comes as {"closed": (code, reason)}."""
        kind, size = self._stream.read(2)
        payload = self._stream.read(size if size < 126 else int.from_bytes(self._stream.read(2 if size == 126 else 8)))
        if kind == 0x88:
            return {"closed": (int.from_bytes(payload[:2]), payload[2:].decode())}
        if kind == 0x89:
            self._send(0x8A, payload)
            return self.receive()
        return json.loads(payload)

    def next_update_with(self, topic):
        while topic not in (update := self.receive()):
            assert "closed" not in update, update
        return update

    def next(self, topic):
        return self.next_update_with(topic)[topic]

    def send(self, text):
        self._send(0x81, text.encode())

    def _send(self, kind, payload):
        self.socket.sendall(bytes([kind, 0x80 | len(payload), 0, 0, 0, 0]) + payload)

    def close(self):
        self._stream.close()
        self.socket.close()
