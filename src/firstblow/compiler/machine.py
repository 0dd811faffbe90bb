"""This processor, and machine code loaded on it."""

import ctypes
from collections.abc import Callable
from typing import Any

import llvmlite.binding as llvm

# Numba's convention: where to put the result, where to put an exception, then the argument.
_ENTRY_POINT = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p)


def processor() -> tuple[str, str]:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot list them on every system
        features = ""
    return llvm.get_host_cpu_name(), features


def target_machine(effort: int = 3) -> Any:
    name, features = processor()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(name, features, opt=effort, codemodel="jitdefault", jit=True)


class MachineCode:
    """An object file, loaded. It must outlive every call of it."""

    def __init__(self, code: bytes) -> None:
        self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
        self._engine.add_object_file(llvm.ObjectFileRef.from_data(code))
        self._engine.finalize_object()

    def entry(self, rule: Callable[[Any], None]) -> Callable[[int], None]:
        """`rule`, compiled. It takes the address of its argument, and other threads run meanwhile."""
        function = _ENTRY_POINT(self._engine.get_function_address(rule.__name__))

        def call(address: int) -> None:
            result, exception = ctypes.c_int64(), ctypes.c_void_p()
            if function(ctypes.byref(result), ctypes.byref(exception), address) > 0:
                raise RuntimeError(f"The compiled rules failed in {rule.__name__}.")

        return call

    def words(self, name: str, count: int) -> list[int]:
        """A global array, as it stands."""
        return list((ctypes.c_int64 * count).from_address(self._engine.get_global_value_address(name)))
