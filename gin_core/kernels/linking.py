"""Numba's compiler, arranged to do each piece of work once.

Left alone, it gives every function a wrapper for Python, copies all its callees into it, and optimises and
assembles the lot again. Here a small kernel stays LLVM bitcode, for its callers to inline, and a large one is
assembled once and called by name. Only a kernel that Python calls gets a wrapper.

This leans on Numba's internals: before allowing a new Numba, run the tests with an empty cache.
"""

import re
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import Any

import llvmlite.binding as llvm
from numba.core import codegen, compiler, environment, runtime
from numba.core.registry import cpu_target

_MOST_INLINED = 130  # instructions; LLVM has not been seen to inline a longer kernel
# No kernel has a closure, a `with` block or arithmetic on whole arrays.
_IDLE_PASSES = ("InlineClosureLikes", "WithLifting", "NopythonRewrites")
_loaded: dict[str, Any] = {}


@dataclass(frozen=True, eq=False)
class Code:
    """A kernel for one signature, as data. `objects` is all the machine code that it needs, callees first."""

    description: Any
    signature: Any
    bitcode: bytes
    objects: dict[str, Any]


class _Typing:
    """Numba's typing context with a memory, since it is asked about `int & int` thousands of times."""

    def __getattr__(self, name: str) -> Any:
        return getattr(cpu_target.typing_context, name)

    def resolve_function_type(self, function: Any, args: Any, keywords: Any) -> Any:
        return _resolved(function, tuple(args), tuple(dict(keywords).items()))


@cache
def _resolved(function: Any, args: Any, keywords: Any) -> Any:
    return cpu_target.typing_context.resolve_function_type(function, args, dict(keywords))


class _Pipeline(compiler.Compiler):
    def define_pipelines(self) -> Any:
        [pipeline] = super().define_pipelines()
        pipeline.passes = [each for each in pipeline.passes if each[0].__name__ not in _IDLE_PASSES]
        return [pipeline]


class _Library(codegen.JITCodeLibrary):
    """One function's LLVM module. One that is `inlined` is optimised only as part of its callers."""

    def __init__(self, name: str, *, inlined: bool = False) -> None:
        super().__init__(cpu_target.target_context.codegen(), name)
        self.enable_object_caching()
        self._inlined = inlined
        self._callees: dict[Code, None] = {}

    def add_linking_library(self, library: Any) -> None:
        if isinstance(library, Code):
            self._callees[library] = None
        else:
            super().add_linking_library(library)

    def _optimize_functions(self, module: Any) -> None:
        """Numba's early passes serve to prune reference counts, and kernels have none."""
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        for callee in self._callees:
            self._final_module.link_in(llvm.parse_bitcode(callee.bitcode))
        if not self._inlined:
            passes, builder = self._codegen._module_pass_manager()
            passes.run(self._final_module, builder)

    def _finalize_final_module(self) -> None:
        self._finalized = True  # Numba would assemble it here.

    def body(self, description: Any, signature: Any) -> Code:
        """Finish a function that kernels call."""
        name = description.llvm_func_name
        self.finalize()
        instructions = (each for block in self.get_function(name).blocks for each in block.instructions)
        if self._inlined or not list(islice(instructions, _MOST_INLINED, _MOST_INLINED + 1)):
            return Code(description, signature, self._get_module_for_linking().as_bitcode(), self._needs())
        self._shared_module = self._declaration(name)
        return Code(description, signature, self._shared_module.as_bitcode(), self.assembled(name))

    def assembled(self, name: str) -> dict[str, Any]:
        """Return the machine code of the function `name`, after that of all that it calls."""
        self._ensure_finalized()
        _load(self._needs())
        super()._finalize_final_module()
        _loaded[name] = self
        return {**self._needs(), name: self.serialize_using_object_code()}

    def _needs(self) -> dict[str, Any]:
        return {name: saved for callee in self._callees for name, saved in callee.objects.items()}

    def _declaration(self, name: str) -> Any:
        """Return a module with only the function's heading, which tells callers what memory it touches."""
        text = str(self._final_module)
        [heading] = re.findall(rf'^define (.*@"?{re.escape(name)}"?\(.*) {{$', text, re.MULTILINE)
        rest = re.findall(r"^(?:target|attributes) .*", text, re.MULTILINE)
        return llvm.parse_assembly("\n".join([*rest, f"declare {heading}"]))


def compile_body(function: Any, arguments: tuple[Any, ...], options: dict[str, Any]) -> Code:
    """Compile `function` for other kernels to call."""
    flags = cpu_target.options.parse_as_flags(compiler.Flags(), options)
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    library = _Library(function.__qualname__, inlined=flags.forceinline)
    pipeline = _Pipeline(_Typing(), cpu_target.target_context, library, arguments, None, flags, {})
    result = pipeline.compile_extra(function)
    result.fndesc.typemap = result.fndesc.calltypes = None  # They are large, and of no more use.
    return library.body(result.fndesc, result.signature)


def compile_wrapper(body: Code) -> Code:
    """Compile what lets Python call `body`, without the GIL."""
    description, library = body.description, _Library(body.description.qualname)
    cpu_target.target_context.refresh()
    context = cpu_target.target_context.subtarget(enable_nrt=False)
    library.add_linking_library(body)
    with context.push_code_library(library):
        context.create_cpython_wrapper(library, description, _environment(body), None, release_gil=True)
    return Code(description, body.signature, b"", library.assembled(description.llvm_cpython_wrapper_name))


def entry_point(wrapper: Code) -> Any:
    """Load a wrapper and all that it calls, and return it as a Python function."""
    _load(wrapper.objects)
    library = _loaded[wrapper.description.llvm_cpython_wrapper_name]
    return cpu_target.target_context.get_executable(library, wrapper.description, _environment(wrapper))


def _load(objects: dict[str, Any]) -> None:
    runtime.rtsys.initialize(cpu_target.target_context)
    for name, saved in objects.items():
        if name not in _loaded:
            _loaded[name] = cpu_target.target_context.codegen().unserialize_library(saved)


def _environment(code: Code) -> Any:
    return environment.Environment.from_fndesc(code.description)
