"""Compile a written module for this processor, and call its functions without the GIL.

LLVM keeps every constant and type of a module until its context goes. So each module is compiled
in a context of its own, which is closed at once. A `Library` holds only the machine code, and that
is freed with it.
"""

import ctypes
import mmap
import threading
from collections.abc import Callable
from functools import cache
from typing import Any

from llvmlite import binding as llvm

from interpreter.native.writer import Module

# Lines. The time to optimise grows with their square, and beyond this it outweighs what it saves.
_MOST_OPTIMISED = 25_000
_ONE_AT_A_TIME = threading.Lock()  # LLVM's registry of targets is shared by the whole process.


class Library:
    def __init__(self, module: Module) -> None:
        text = module.text()
        self.room = module.room
        self._sizes = {f.name: 1 + len(f.arrays) + len(f.numbers) for f in module.functions}
        with _ONE_AT_A_TIME:
            self._engine = _compiled(text, 2 if text.count("\n") <= _MOST_OPTIMISED else 0)

    def address(self, name: str) -> int:
        return int(self._engine.get_function_address(name))

    def function(self, name: str) -> Callable[..., int]:
        """It takes buffers and integers. It has its own scratch memory, so make one per thread."""
        shape = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_int64] * self._sizes[name])
        native = shape(self.address(name))
        # Mapped pages cost nothing until they are touched, and most of a room never is.
        room = ctypes.c_char.from_buffer(mmap.mmap(-1, self.room))

        def call(*arguments: Any, _keeps_code_alive: Library = self) -> int:
            return int(native(*map(_passed, (room, *arguments))))

        return call


@cache
def can_deposit_bits() -> bool:
    """Whether this processor has a quick `pdep`. Before Zen 3, AMD's is slower than a loop."""
    slow = llvm.get_host_cpu_name() in ("bdver4", "znver1", "znver2")
    return bool(llvm.get_host_cpu_features().get("bmi2")) and not slow


def _passed(argument: Any) -> int:
    if isinstance(argument, int):
        return argument
    numpy_array = hasattr(argument, "ctypes")
    return int(argument.ctypes.data) if numpy_array else ctypes.addressof(argument)


def _compiled(text: str, level: int) -> llvm.ExecutionEngine:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(
        cpu=llvm.get_host_cpu_name(),
        features=llvm.get_host_cpu_features().flatten(),
        opt=level,
        jit=True,
    )
    with llvm.create_context() as context, llvm.parse_assembly(text, context) as module:
        module.triple, module.data_layout = machine.triple, str(machine.target_data)
        module.verify()
        if level:
            _optimise(module, machine, level)
        engine = llvm.create_mcjit_compiler(module, machine)
        try:
            engine.finalize_object()
        finally:  # Also after Ctrl-C, or the engine would outlive its module's context.
            engine.remove_module(module)
    return engine


def _optimise(module: llvm.ModuleRef, machine: llvm.TargetMachine, level: int) -> None:
    tuning = llvm.create_pipeline_tuning_options(speed_level=level)
    tuning.loop_vectorization = tuning.slp_vectorization = False  # A game's loops are short.
    with llvm.create_pass_builder(machine, tuning) as builder:
        passes = builder.getModulePassManager()
        try:
            passes.run(module, builder)
        finally:
            _free(passes)


def _free(passes: llvm.ModulePassManager) -> None:
    """Up to llvmlite 0.50 at least, the class inherits an empty `_dispose` before its real one."""
    if type(passes)._dispose is llvm.ffi.ObjectRef._dispose:
        llvm.NewPassManager._dispose(passes)
        passes.detach()
    passes.close()
