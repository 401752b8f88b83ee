"""gin-tutor under JupyterHub, as hub.md describes: `jupyterhub --config jupyterhub_config.py`.

Each player's own server reads this file too, so it must be readable by all and hold no secret.
"""

import sys
from pathlib import Path

from gin_core.app.notebooks import shipped_folder

c = get_config()  # noqa: F821

# Accounts of this machine, with their own passwords. Nobody gets in until they are named here.
c.Authenticator.allowed_users = set()
# This machine only. To let others reach it, put an HTTPS proxy in front.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"

c.Spawner.cmd = [str(Path(sys.executable).with_name("jupyterhub-singleuser"))]
c.Spawner.args = [f"--config={Path(__file__).absolute()}"]
c.Spawner.notebook_dir = str(shipped_folder())
c.Spawner.default_url = "/voila/render/app.ipynb"
# A class that signs in together shares the cores.
c.Spawner.http_timeout = 300

# The rest is for each player's server.
c.VoilaExecutor.startup_timeout = 300
# By default, output still unread 4 s after its cell ends is dropped in silence, and the app with it.
c.VoilaExecutor.iopub_timeout = 300
# Ends the kernel of a tab that vanished without a word, as on a phone.
c.MappingKernelManager.cull_idle_timeout = 120
c.MappingKernelManager.cull_interval = 15
# Voila's page would wait for fonts and scripts from other hosts, which the app does not use.
policy = "default-src 'self' 'unsafe-inline' 'unsafe-eval' blob: data:; frame-ancestors 'none'"
c.ServerApp.tornado_settings = {"headers": {"Content-Security-Policy": policy}}
