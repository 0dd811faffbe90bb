"""Compiles the rules, in a process of its own: `python -m ... FILE REHEARSAL ENTRY...`.

Left to itself, Numba optimises every function again inside each of its callers, which makes deep calls
slow to compile. So here it only translates each rule, by its annotations, and LLVM optimises the whole once.
"""

import gc
import importlib
import pkgutil
import sys
import typing
from collections.abc import Callable
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm
from numba import types
from numba.core import cgutils, compiler, funcdesc, postproc, targetconfig, typed_passes
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.core.typing.templates import ConcreteTemplate, infer_global
from numba.extending import lower_builtin

from firstblow.compiler.extension import checks, objects  # noqa: F401 (importing them teaches Numba)
from firstblow.compiler.extension.kinds import numba_type
from firstblow.compiler.extension.lists import LIST_METHODS
from firstblow.compiler.layout import kind_of
from firstblow.compiler.machine import MachineCode, target_machine
from firstblow.compiler.profiling import Rehearsal, with_branch_weights
from firstblow.compiler.program import sealed
from firstblow.compiler.subset import strays
from firstblow.engine.rule import RULES, SELDOM

Rule = Callable[..., Any]


def _symbol(rule: Rule) -> str:
    return f"{rule.__module__}.{rule.__name__}"


def _signature(rule: Rule) -> Any:
    *arguments, result = typing.get_type_hints(rule, include_extras=True).values()
    returns = types.none if result is type(None) else numba_type(kind_of(result))
    return returns(*(numba_type(kind_of(argument)) for argument in arguments))


def _declare(rule: Rule) -> None:
    """Lets other rules call it. No rule raises, so only in a checked build does a call look for that."""
    signature = _signature(rule)
    infer_global(rule)(type(rule.__name__, (ConcreteTemplate,), {"cases": [signature]}))

    def call(context: Any, builder: Any, called: Any, arguments: Any) -> Any:
        shape = context.call_conv.get_function_type(signature.return_type, signature.args)
        function = cgutils.get_or_insert_function(builder.module, shape, _symbol(rule))
        status, result = context.call_conv.call_function(
            builder, function, called.return_type, called.args, arguments
        )
        checks.pass_on(builder, status, as_our_own=rule in LIST_METHODS)
        return result

    lower_builtin(rule, *signature.args)(call)


def _translate(rule: Rule, context: Any, library: Any) -> None:
    signature, steps = _signature(rule), compiler.run_frontend(rule)
    typed = typed_passes.type_inference_stage(
        context.typing_context, context, steps, signature.args, signature.return_type
    )
    postproc.PostProcessor(steps).run(emit_dels=True)
    described = funcdesc.PythonFunctionDescriptor.from_specialized_function(
        steps, typed.typemap, signature.return_type, typed.calltypes,
        mangler=lambda name, *_, **__: name, inline=False, noalias=False, abi_tags=(),
    )  # fmt: skip
    with context.push_code_library(library):
        checks.Lower(context, library, described, steps, metadata={}).lower()


@global_compiler_lock  # type: ignore[untyped-decorator]
def _translate_all(entries: list[Rule]) -> str:
    rules = [*RULES, *LIST_METHODS]
    for rule in rules:
        _declare(rule)
    cpu_target.typing_context.refresh()
    cpu_target.target_context.refresh()
    arithmetic = compiler.callconv.create_error_model("numpy", cpu_target.target_context)  # it never raises
    context = cpu_target.target_context.subtarget(enable_nrt=False, error_model=arithmetic)
    library = context.codegen().create_library("rules")
    with targetconfig.ConfigStack().enter(compiler.Flags()):
        for rule in (*rules, *entries):
            _translate(rule, context, library)
    library.finalize()
    return str(library.get_llvm_str())


def _as_one_module(entries: list[Rule]) -> str:
    """Only the entry points can be called from outside it."""
    whole = llvm.parse_assembly(_translate_all(entries))
    public = {_symbol(entry): entry.__name__ for entry in entries}
    for function in whole.functions:
        if function.name in public:
            function.name = public[function.name]
        elif not function.is_declaration:
            function.linkage = "internal"
    for rule in SELDOM:
        for attribute in ("noinline", "cold"):
            whole.get_function(_symbol(rule)).add_function_attribute(attribute)
    return str(whole)


def machine_code(entries: list[Rule], rehearse: Rehearsal) -> bytes:
    """An object file with a function for each entry point, whose one argument is a dataclass."""
    source = _as_one_module(entries)
    if not checks.WANTED:  # that build is for tests, which gain more from a short wait than from speed
        source = with_branch_weights(source, rehearse)
        # Enough to make one loop of the common path.
        llvm.set_option("", "-inline-threshold=1500")
        llvm.set_option("", "-locally-hot-callsite-threshold=20000")
    whole = llvm.parse_assembly(source)
    tuning, machine = llvm.create_pipeline_tuning_options(speed_level=3), target_machine()
    # Most loops here are over a handful of combatants, or one die.
    tuning.loop_unrolling = tuning.loop_vectorization = tuning.slp_vectorization = False
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(whole, passes)
    return bytes(machine.emit_object(whole))


def main(file: str, rehearsal: str, *entry_points: str) -> None:
    """Writes the file only if the code has played as the plain rules do."""
    entries, module = [*map(pkgutil.resolve_name, entry_points)], importlib.import_module(rehearsal)
    if found := [stray for rule in (*RULES, *entries) for stray in strays(rule)]:
        sys.exit("\n".join(found))
    code = machine_code(entries, module.rehearse)
    module.try_out(MachineCode(code))
    Path(file).write_bytes(sealed(code))


if __name__ == "__main__":
    gc.disable()  # the process is short, and collecting costs it a fifth of its time
    main(*sys.argv[1:])
