"""Voila, set up to serve one notebook to card players and to reach no other host."""

import asyncio
import logging
import secrets
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from jinja2 import DictLoader, Environment, FileSystemBytecodeCache, FileSystemLoader, Template
from tornado import httpserver, web
from traitlets.config import Config
from voila.app import Voila
from voila.shutdown_kernel_handler import VoilaShutdownKernelHandler
from voila.static_file_handler import TemplateStaticFileHandler
from voila.tornado.handler import TornadoVoilaHandler
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from gin_core.app.notebooks import shipped_folder
from gin_core.app.server import guide, handlers, invitations, launch, sharing
from gin_core.app.server.kernels import Kernels, OwnKernelSpecs
from gin_core.app.server.machine import suit_the_system
from gin_core.app.server.visitors import Site

TEMPLATE_FOLDER = Path(__file__).parent / "page"
# A kernel whose page vanished without a word, as on a phone, goes after this long without a connection.
ORPHAN_SECONDS = 120
# A browser keeps the six connections that loaded its page, which Tornado would leave open for an hour.
IDLE_SECONDS = 10
# Jupyter's own error page needs files that Voila does not serve, and prints a traceback in its stead.
ERROR_PAGE = "{{ status_code }} {{ status_message }}"
# Voila's route takes any path, and fails on those of another shape.
TEMPLATE_FILES = r"/voila/templates/([\w-]+/static(?:/\w[\w.-]*)+)"


def serve(site: Site, *, most_tabs: int, on_ready: Callable[[], object]) -> None:
    """Serve the app until Ctrl-C."""
    suit_the_system()
    scratch = tempfile.TemporaryDirectory(prefix="gin-tutor-", ignore_cleanup_errors=True)
    notebook = str(shipped_folder() / "app.ipynb")
    voila = _Voila(config=_config(scratch.name), token=site.token, notebook_path=notebook)
    voila.initialize([])
    logging.getLogger("tornado").setLevel(logging.ERROR)
    stop = threading.Event()
    launch.on_interrupt(stop.set)

    async def run() -> None:
        server = http_server(voila.application(site))
        server.add_socket(site.listener)
        try:
            voila.kernel_manager.most = most_tabs
            voila.kernel_manager.keep_spare()
            on_ready()
            # On Windows a signal does not wake a sleeping event loop, so it has to look.
            while not stop.is_set():
                await asyncio.sleep(0.2)
        finally:
            server.stop()
            await voila.kernel_manager.close()

    with scratch as folder:
        voila.connection_dir = folder
        asyncio.run(run())


def http_server(application: web.Application) -> httpserver.HTTPServer:
    return httpserver.HTTPServer(application, idle_connection_timeout=IDLE_SECONDS)


class _CompiledOnce(FileSystemLoader):
    """Voila makes a new Jinja environment for each page, which would compile every template again."""

    def __init__(self, cache: str) -> None:
        super().__init__(TEMPLATE_FOLDER)
        self._cache = FileSystemBytecodeCache(cache)

    def load(self, environment: Environment, *args: Any, **kwargs: Any) -> Template:
        environment.bytecode_cache = self._cache
        return super().load(environment, *args, **kwargs)


def _config(folder: str) -> Config:
    config = Config()
    config.VoilaExporter.extra_loaders = [_CompiledOnce(folder)]
    config.Voila.log_level = logging.ERROR
    config.Voila.config_file_paths = []
    config.VoilaConfiguration.update(
        allow_template_override="NO",
        allow_theme_override="NO",
        file_allowlist=[],
        extension_allowlist=[
            "@jupyter-widgets/jupyterlab-manager",
            "anywidget",
            "@voila-dashboards/widgets-manager8",
        ],
        kernel_spec_manager_class=OwnKernelSpecs,
        multi_kernel_manager_class=Kernels,
        page_config_hook=_without_mathjax,
        prelaunch_hook=handlers.personalise,
    )
    config.MappingKernelManager.update(cull_idle_timeout=ORPHAN_SECONDS, cull_interval=15, cull_busy=True)
    # A restarted kernel would have no widgets behind a page that looks alive.
    config.KernelManager.autorestart = False
    # A class opening its tabs together shares the cores.
    config.VoilaExecutor.startup_timeout = 300
    # By default, output still unread 4 s after its cell ends is dropped in silence, and the app with it.
    config.VoilaExecutor.iopub_timeout = 300
    # Signatures of trusted notebooks would otherwise be written to the user's Jupyter folder.
    config.NotebookNotary.update(db_file=":memory:", secret=secrets.token_bytes(32))
    return config


def _without_mathjax(page_config: dict[str, Any], **_: Any) -> dict[str, Any]:
    """Voila fetches MathJax from a CDN and cannot be told not to, so give it one that does nothing."""
    inert = "MathJax={Hub:{Config(){},Configured(){},Queue(){},Register:{StartupHook(){}}}}"
    return {**page_config, "fullMathjaxUrl": f"data:text/javascript,{inert}//"}


class _Voila(Voila):
    """Voila with our page template and handlers."""

    template_paths: list[str]

    def setup_template_dirs(self) -> None:
        super().setup_template_dirs()
        self.template_paths = [str(TEMPLATE_FOLDER), *self.template_paths]

    def application(self, site: Site) -> web.Application:
        settings: dict[str, Any] = {**self.init_settings(), "site": site, "log_function": lambda _: None}
        # Without a token, checking the Host header is what keeps other websites from reading the page.
        settings["allow_remote_access"] = bool(site.token)
        settings["jinja2_env"] = Environment(loader=DictLoader({"error.html": ERROR_PAGE}), autoescape=True)
        self.app = web.Application(**settings)
        ours = {
            TornadoVoilaHandler: handlers.PageHandler,
            VoilaShutdownKernelHandler: handlers.KernelHandler,
            # A page whose first connection fails comes back with the older protocol. Voila's handler takes
            # the start of a download in that for a count in the billions, and the whole server hangs.
            VoilaKernelWebsocketHandler: handlers.SocketHandler,
        }
        routes: list[Any] = [
            ("/share", sharing.ShareHandler),
            ("/join", invitations.JoinHandler),
            (guide.ROUTE, guide.GuideHandler),
            ("/manifest.json", sharing.ManifestHandler),
            (r"/(icon\.png)", web.StaticFileHandler, {"path": str(TEMPLATE_FOLDER)}),
            (TEMPLATE_FILES, TemplateStaticFileHandler),
            *((path, ours.get(handler, handler), *rest) for path, handler, *rest in self.init_handlers()),
        ]
        left_out = "/login", "/logout", "/voila/templates/(.*)"
        self.app.add_handlers(".*$", [route for route in routes if route[0] not in left_out])
        return self.app
