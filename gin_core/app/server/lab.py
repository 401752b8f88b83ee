"""JupyterLab, set up to run the tutor's notebooks and to reach no other host."""

import json
import logging
import secrets
import warnings
from pathlib import Path

from jupyterlab.handlers.announcements import NeverCheckForUpdate
from jupyterlab.labapp import LabApp
from traitlets.config import Config

from gin_core.app.server import launch
from gin_core.app.server.kernels import OwnKernelSpecs

DEFAULT_PORT = 8888
FIRST_NOTEBOOK = "learn.ipynb"
# Beside the notebooks, so that the user's other JupyterLab keeps its own language and layout.
SETTINGS = ".jupyterlab"
LOCALES = {"zh": "zh_CN", "en": "en"}


def serve_lab(folder: Path, *, port: int | None, lang: str, open_browser: bool) -> None:
    """Serve `folder` until Ctrl-C. JupyterLab runs any code it is sent, so it always has a token."""
    token = secrets.token_hex(16)
    with launch.listen(launch.LOOPBACK, DEFAULT_PORT if port is None else port, lang) as listener:
        port, url = listener.getsockname()[1], launch.link(listener, token)
    set_preference(folder, "translation-extension/plugin", {"locale": LOCALES[lang]})
    set_preference(folder, "apputils-extension/notification", {"fetchNews": "false"})
    config = Config()
    config.ServerApp.update(
        ip=launch.LOOPBACK,
        port=port,
        port_retries=0,
        root_dir=str(folder),
        open_browser=False,
        allow_root=True,
        log_level=logging.ERROR,
        kernel_spec_manager_class=OwnKernelSpecs,
    )
    config.IdentityProvider.token = token
    config.LabApp.update(
        open_browser=False,
        default_url=f"/lab/tree/{FIRST_NOTEBOOK}",
        workspaces_dir=str(folder / SETTINGS / "workspaces"),
        user_settings_dir=str(folder / SETTINGS),
        log_level=logging.ERROR,
        # An editable install (`uv run`) leaves out the data files that would put our extension in place.
        extra_labextensions_path=[str(Path(__file__).with_name("page"))],
        extension_manager="readonly",
        news_url=None,
        check_for_updates_class=NeverCheckForUpdate,
    )
    with warnings.catch_warnings(record=True):  # Its extensions read options that it has deprecated.
        server = LabApp.initialize_server(argv=[], config=config)
    logging.getLogger("tornado").setLevel(logging.ERROR)
    launch.on_interrupt(lambda: server.stop(from_signal=True))
    server.io_loop.add_callback(launch.announce, "server.ready_lab", url, lang, open_browser=open_browser)
    server.start()


def set_preference(folder: Path, plugin: str, values: dict[str, str]) -> None:
    """Write one of JupyterLab's settings files."""
    path = folder / SETTINGS / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(values), encoding="utf-8")
