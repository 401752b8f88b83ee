import re

import nbformat
import pytest
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient

from gin_core.app.notebooks import shipped_folder
from gin_core.app.server.kernels import KERNEL_NAME, OwnKernelSpecs
from gin_widgets import analyzer

NOTEBOOKS = sorted(path.name for path in shipped_folder().glob("*.ipynb"))
LONG = ("count.ipynb", "my_alin.ipynb", "strategy.ipynb")  # They play thousands of deals.
EACH_BY_ITSELF = "每一格都能单独运行"
# What the prose says, and what an output has to show for that to be true. New weights may change both.
FIGURES = {
    "count.ipynb": {
        "约 4.8%": r"0\.048",
        "是 13.9%": r"0\.139",
        "得 22.6%": r"0\.226",
        "35% 上下": r"mean +0\.3[45]",
        "比从牌库（`stock`）摸的还多": r"pile +\d+\nstock",
        "4 张约 22%": r"4\.0 +0\.2[12]",
        "8 张约 38%": r"8\.0 +0\.3[78]",
    },
    "my_alin.ipynb": {
        "少得 7 分上下": r"a='my_alin',.*points=-[67]\.",
        "亏 1 分多": r"a='strong\(knock=10.*points=-1\.",
        "亏 5 分上下": r"a='strong\(discard.*points=-[45]\.",
        "多得 2 分上下，色带也离开了 0": r"a='my_alin_2'.*points=(1\.[5-9]|2\.)\d*, error=0\.7",
        "排第一的毛病是拿不成组的明牌": r"\[<idle_take:",
        "多得好几分": r"a='strong\(take=makes_a_meld.*points=([4-9]|1\d)\.",
    },
}


class OwnKernel(AsyncKernelManager):
    def __init__(self, **options):
        super().__init__(**options, kernel_spec_manager=OwnKernelSpecs())


@pytest.mark.few_worlds
@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.full_only] * (name in LONG)) for name in NOTEBOOKS]
)
def test_a_notebook_ships_clean_and_runs_without_error_or_warning(name, tmp_path, data_dir):
    notebook = nbformat.read(shipped_folder() / name, as_version=4)
    nbformat.validate(notebook)
    assert notebook.metadata.kernelspec.name == KERNEL_NAME, "or JupyterLab asks which kernel to use"
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not any(cell.outputs for cell in code)
    prose = "".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")

    if EACH_BY_ITSELF in notebook.cells[0].source:
        forget = "%reset -f"
        notebook.cells = [each for cell in code[::-1] for each in (nbformat.v4.new_code_cell(forget), cell)]

    client = NotebookClient(
        notebook, kernel_manager_class=OwnKernel, timeout=900, shutdown_kernel="immediate"
    )
    client.execute(cwd=str(tmp_path))

    outputs = [output for cell in code for output in cell.outputs]
    assert [output for output in outputs if "data" in output]
    assert not [output.text for output in outputs if "Warning" in output.get("text", "")]
    shown = "\n".join(output.data["text/plain"] for output in outputs if "data" in output)
    for said, figure in FIGURES.get(name, {}).items():
        assert said in prose and re.search(figure, shown), said
    # A handler's exception does not fail its cell: it goes to the log.
    assert not [log for log in data_dir.glob("*.log") if "Traceback" in log.read_text(encoding="utf-8")]


def test_the_notebooks_that_say_to_change_any_cell_are_held_to_it():
    texts = {name: (shipped_folder() / name).read_text(encoding="utf-8") for name in NOTEBOOKS}

    assert all(EACH_BY_ITSELF in text for text in texts.values() if "任何一格" in text)
    assert all(f"{name}(" in texts["analyze.ipynb"] for name in analyzer.__all__), "it shows every panel"
