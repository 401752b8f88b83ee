"""JupyterLab, set up to run the tutor's notebooks and to reach no other host."""

import logging
import secrets
from pathlib import Path

from jupyterlab.handlers.announcements import NeverCheckForUpdate
from jupyterlab.labapp import LabApp
from traitlets.config import Config

from gin_core.app.server import launch
from gin_core.app.server.kernels import OwnKernelSpecs

DEFAULT_PORT = 8888
FIRST_NOTEBOOK = "learn.ipynb"


def serve_lab(folder: Path, *, port: int | None, lang: str, open_browser: bool) -> None:
    """Serve `folder` until Ctrl-C. JupyterLab runs any code it is sent, so it always has a token."""
    token = secrets.token_hex(16)
    with launch.listen(launch.LOOPBACK, DEFAULT_PORT if port is None else port, lang) as listener:
        port, url = listener.getsockname()[1], launch.link(listener, token)
    config = Config()
    config.ServerApp.update(
        ip=launch.LOOPBACK,
        port=port,
        port_retries=0,
        root_dir=str(folder),
        open_browser=False,
        allow_root=True,
        answer_yes=True,
        log_level=logging.ERROR,
        kernel_spec_manager_class=OwnKernelSpecs,
        tornado_settings={"page_config_data": {"disabledExtensions": _NEWS}},
    )
    config.IdentityProvider.token = token
    config.LabApp.update(
        open_browser=False,
        default_url=f"/lab/tree/{FIRST_NOTEBOOK}",
        workspaces_dir=str(folder / ".workspaces"),
        extension_manager="readonly",
        news_url=None,
        check_for_updates_class=NeverCheckForUpdate,
    )
    server = LabApp.initialize_server(argv=[], config=config)
    server.io_loop.add_callback(launch.announce, "server.ready_lab", url, lang, open_browser=open_browser)
    server.start()


_NEWS = ["@jupyterlab/apputils-extension:announcements"]
