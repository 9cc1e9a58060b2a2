"""Compile a written module for this processor, and call its functions without the GIL.

LLVM keeps every constant and type of a module until its context goes. So each module is compiled
in a context of its own, which is closed at once. A `Library` holds only the machine code, and that
is freed with it.

A very long module starts as it is written, and is optimised once it has run for as long as that
will take. So a short run does not wait for LLVM, and a long one gets quick code.
"""

import ctypes
import mmap
import threading
import time
from collections.abc import Callable
from functools import cache
from typing import Any

from llvmlite import binding as llvm

from interpreter.native.writer import Module

_MOST_AT_ONCE = 75_000  # Lines, which take some seconds to optimise.
_SECONDS_A_LINE = 100e-6
_LEVEL = 2
_ONE_AT_A_TIME = threading.Lock()  # LLVM's registry of targets is shared by the whole process.


class Library:
    def __init__(self, module: Module) -> None:
        text = module.text()
        lines = text.count("\n")
        self.room = module.room
        self._sizes = {f.name: 1 + len(f.arrays) + len(f.numbers) for f in module.functions}
        self.level = _LEVEL if lines <= _MOST_AT_ONCE else 0
        self._text = "" if self.level else text
        self._seconds_left = lines * _SECONDS_A_LINE
        with _ONE_AT_A_TIME:
            # Earlier code stays, as another thread may be running it or hold its address.
            self._engines = [_compiled(text, self.level)]

    def _has_run(self, seconds: float) -> None:
        self._seconds_left -= seconds
        if not self.level and self._seconds_left <= 0:
            with _ONE_AT_A_TIME:
                if not self.level:
                    self._engines.append(_compiled(self._text, _LEVEL))
                    self.level, self._text = _LEVEL, ""

    def address(self, name: str) -> int:
        return int(self._engines[-1].get_function_address(name))

    def function(self, name: str) -> Callable[..., int]:
        """It takes buffers and integers. It has its own scratch memory, so make one per thread."""
        shape = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_int64] * self._sizes[name])
        natives: dict[int, Callable[..., int]] = {}
        # Mapped pages cost nothing until they are touched, and most of a room never is.
        room = ctypes.c_char.from_buffer(mmap.mmap(-1, self.room))

        def call(*arguments: Any) -> int:
            if (level := self.level) not in natives:
                natives[level] = shape(self.address(name))
            start = time.monotonic()
            result = int(natives[level](*map(_passed, (room, *arguments))))
            self._has_run(time.monotonic() - start)
            return result

        return call


@cache
def can_deposit_bits() -> bool:
    """Whether this processor has a quick `pdep`. Before Zen 3, AMD's is slower than a loop."""
    slow = llvm.get_host_cpu_name() in ("bdver4", "znver1", "znver2")
    return bool(llvm.get_host_cpu_features().get("bmi2")) and not slow


@cache
def has_wide_vectors() -> bool:
    """Whether it multiplies eight words at once, and has masks for them."""
    return bool(llvm.get_host_cpu_features().get("avx512dq"))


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
