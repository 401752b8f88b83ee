"""A tab may close while its kernel is still talking. The person's terminal must not hear of it."""

import asyncio
import gc

import pytest
from jupyter_server.services.kernels.websocket import KernelWebsocketHandler
from tornado.websocket import WebSocketClosedError

from gin_core.app.server.handlers import SocketHandler


def closed_already(*_):
    raise WebSocketClosedError


def closed_meanwhile(*_):
    async def send():
        raise WebSocketClosedError

    return asyncio.ensure_future(send())


@pytest.mark.parametrize("write", [closed_already, closed_meanwhile])
def test_a_message_for_a_closed_tab_is_dropped_in_silence(write, monkeypatch):
    monkeypatch.setattr(KernelWebsocketHandler, "write_message", write)
    reported = []

    async def send_and_forget():
        asyncio.get_running_loop().set_exception_handler(lambda _, fault: reported.append(fault))
        object.__new__(SocketHandler).write_message(b"late", binary=True)
        await asyncio.sleep(0.01)
        gc.collect(1)

    asyncio.run(send_and_forget())

    assert not reported
