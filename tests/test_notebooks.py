import nbformat
import pytest
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient

from gin_core.app.notebooks import shipped_folder
from gin_core.app.server.kernels import KERNEL_NAME, OwnKernelSpecs

NOTEBOOKS = sorted(path.name for path in shipped_folder().glob("*.ipynb"))


class OwnKernel(AsyncKernelManager):
    def __init__(self, **options):
        super().__init__(**options, kernel_spec_manager=OwnKernelSpecs())


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebook_ships_clean_and_runs_without_error_or_warning(name, tmp_path, data_dir):
    notebook = nbformat.read(shipped_folder() / name, as_version=4)
    nbformat.validate(notebook)
    assert notebook.metadata.kernelspec.name == KERNEL_NAME, "or JupyterLab asks which kernel to use"
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not any(cell.outputs for cell in code)

    client = NotebookClient(
        notebook, kernel_manager_class=OwnKernel, timeout=900, shutdown_kernel="immediate"
    )
    client.execute(cwd=str(tmp_path))

    outputs = [output for cell in code for output in cell.outputs]
    assert [output for output in outputs if "data" in output]
    assert not [output.text for output in outputs if "Warning" in output.get("text", "")]
    # A handler's exception does not fail its cell: it goes to the log.
    assert not [log for log in data_dir.glob("*.log") if "Traceback" in log.read_text(encoding="utf-8")]
