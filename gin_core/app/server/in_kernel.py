"""What the server has a page's kernel do around the notebook."""

from typing import Any

from ipykernel.kernelbase import Kernel
from jupyter_client.session import Session

from gin_core.rules.melds import deadwood


def preload() -> None:
    """Call a kernel. At the first call Numba sets itself up, which takes longer than building the page."""
    deadwood("As 2s 3s")


def hush(hushed: bool) -> None:
    """Stop or resume sending the widgets' messages.

    While the notebook runs, no browser is connected: it asks for every widget's state afterwards. The server
    would spend a third of a second on reading some hundreds of messages, only to drop them.
    """
    session: Any = Kernel.instance().session

    def send_the_rest(stream: object, kind: object, *args: Any, **kwargs: Any) -> object:
        return (
            None
            if kind in ("comm_open", "comm_msg")
            else Session.send(session, stream, kind, *args, **kwargs)
        )

    if hushed:
        session.send = send_the_rest
    else:
        del session.send
