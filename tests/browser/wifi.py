"""A network between one browser and the test's server, which can fail as a sleeping phone's does."""

import socket
import threading
from contextlib import suppress


class Wifi:
    """While it is `asleep` it swallows all that is sent, and neither end is told."""

    def __init__(self, server):
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._server, self._browsers, self._sockets = server, [], []
        self.asleep, self.swallowed = False, bytearray()
        self.origin = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self.url = server.url.replace(server.origin, self.origin)
        self.data_dir, self.shared = server.data_dir, server.shared
        threading.Thread(target=self._accept, daemon=True).start()

    def wake(self):
        """The phone finds its connections dead. The server still believes in them."""
        dead, self._browsers = self._browsers, []
        _cut(dead)
        self.asleep = False

    def close(self):
        _cut([self._listener, *self._sockets])

    def _accept(self):
        with suppress(OSError):
            while True:
                near = self._listener.accept()[0]
                far = socket.create_connection(("127.0.0.1", self._server.port))
                self._browsers.append(near)
                self._sockets += near, far
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                (self.swallowed.extend if self.asleep else target.sendall)(data)
            if {source, target} & {*self._browsers}:
                target.shutdown(socket.SHUT_WR)


def _cut(sockets):
    for each in sockets:
        with suppress(OSError), each:
            each.shutdown(socket.SHUT_RDWR)
