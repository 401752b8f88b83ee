"""The kernels behind the pages: always this Python, and one kept ready for the next visitor."""

import ast
import asyncio
import json
import os
import sys
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager

from gin_core.app.right_of_way import BOARD, make_board

KERNEL_NAME = "python3"
# Starting the next spare any sooner would compete with the page that is loading.
REFILL_SECONDS = 4
PRELOAD = ("from gin_core.app.server import in_kernel", "in_kernel.preload()")


class OwnKernelSpecs(KernelSpecManager):
    """Offers this interpreter alone, since a user's own `python3` kernel may lack the tutor."""

    def find_kernel_specs(self) -> dict[str, str]:
        return {KERNEL_NAME: ""}

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        argv = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        # Left on, the kernel would forward the log, which is written to the terminal, into the page.
        argv += ["--IPKernelApp.capture_fd_output=False", "--IPKernelApp.log_level=ERROR"]
        return KernelSpec(argv=argv, display_name="Python 3", language="python", resource_dir="")


class Kernels(AsyncMappingKernelManager):
    """Hands out a spare kernel that has done the notebook's imports and `PRELOAD` in advance.

    Voila's own preheating runs the whole notebook in advance, so its page would show the match as it
    stood then, and could not belong to the visitor's profile.
    With the spare, there are never more than `most`.
    """

    most = 1
    _spare: "asyncio.Task[str] | None" = None
    _refill: asyncio.TimerHandle | None = None
    _closing = False

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._handed_out: set[str] = set()
        self._arriving: set[asyncio.Task[Any] | None] = (
            set()
        )  # requests that were admitted, and have none yet

    def admit(self) -> bool:
        """Keep a place for the request being handled, if there is one."""
        if (request := asyncio.current_task()) is None or self._is_full():
            return False
        self._arriving.add(request)
        request.add_done_callback(self._arriving.discard)
        return True

    def keep_spare(self) -> None:
        """Start a spare kernel unless there is one, or no room."""
        if self._spare is None and not (self._closing or self._is_full()):
            lines = [*imports_of(Path(self.parent.notebook_path)), *PRELOAD]
            self._spare = asyncio.create_task(self._start(lines))

    async def start_kernel(self, **_: Any) -> str:
        kernel_id = await self._take()
        self._handed_out.add(kernel_id)
        self._arriving.discard(asyncio.current_task())
        return kernel_id

    def _is_full(self) -> bool:
        self._handed_out.intersection_update(self.list_kernel_ids())
        return len(self._handed_out) + len(self._arriving) >= self.most

    async def _take(self) -> str:
        spare, self._spare = self._spare, None
        if self._refill is not None:
            self._refill.cancel()
        self._refill = asyncio.get_running_loop().call_later(REFILL_SECONDS, self.keep_spare)
        if spare is not None and await self.is_running(kernel_id := await spare):
            # Its wait in reserve must not count as idleness, or it is culled before the page connects.
            self.get_kernel(kernel_id).last_activity = datetime.now(UTC)
            return kernel_id
        return await self._start([])

    async def _start(self, lines: list[str]) -> str:
        arguments = ["--HistoryManager.enabled=False", *(f"--IPKernelApp.exec_lines={x}" for x in lines)]
        # An empty IPython folder keeps the user's start-up scripts out of the app.
        env = {**os.environ, "IPYTHONDIR": self.connection_dir}
        env[BOARD] = str(make_board(Path(self.connection_dir)))
        # Voila's usual mark on its kernels, by which the widgets know that they are made before their page.
        env["SERVER_SOFTWARE"] = "voila"
        # Every page starts a Python, so without cached bytecode each would load several times slower.
        env.pop("PYTHONDONTWRITEBYTECODE", None)
        return await super().start_kernel(
            kernel_name=KERNEL_NAME, path="", env=env, extra_arguments=arguments
        )

    async def is_running(self, kernel_id: str) -> bool:
        """Return whether the kernel exists and its process lives."""
        return kernel_id in self and await self.get_kernel(kernel_id).is_alive()

    async def free(self, kernel_id: str) -> None:
        """End a kernel whose page has gone. Moves are saved as they are made, so nothing is waited for."""
        if kernel_id in self and not self.get_kernel(kernel_id).shutting_down:
            await self.shutdown_kernel(kernel_id, now=True)

    async def cull_kernel_if_idle(self, kernel_id: str) -> None:
        if not (self._spare and self._spare.done() and self._spare.result() == kernel_id):
            await super().cull_kernel_if_idle(kernel_id)

    async def close(self) -> None:
        """End every kernel at once."""
        self._closing = True
        if self._spare is not None:
            await asyncio.wait([self._spare])
        await self.shutdown_all(now=True)


def imports_of(notebook: Path) -> list[str]:
    """Return the import statements of a notebook's code cells."""
    cells = json.loads(notebook.read_text(encoding="utf-8"))["cells"]
    code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    return [
        ast.unparse(node) for node in ast.parse(code).body if isinstance(node, ast.Import | ast.ImportFrom)
    ]
