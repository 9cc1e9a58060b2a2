"""Compile a written module for this processor, and call its functions without the GIL."""

import ctypes
import mmap
import threading
from collections.abc import Callable
from typing import Any

from llvmlite import binding as llvm

from interpreter.native.writer import Module

# Lines. The time to optimise grows with their square, and beyond this it outweighs what it saves.
_MOST_OPTIMISED = 25_000
_ONE_AT_A_TIME = threading.Lock()  # LLVM's context is shared by the whole process.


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
        """It takes buffers and integers, and has a room of its own: one for each thread."""
        shape = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_int64] * self._sizes[name])
        native = shape(self.address(name))
        # Mapped pages cost nothing until they are touched, and most of a room never is.
        room = ctypes.c_char.from_buffer(mmap.mmap(-1, self.room))

        def call(*arguments: Any, _keeps_code_alive: Library = self) -> int:
            return int(native(*map(_passed, (room, *arguments))))

        return call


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
    module = llvm.parse_assembly(text)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    module.verify()
    if level:
        tuning = llvm.create_pipeline_tuning_options(speed_level=level)
        tuning.loop_vectorization = tuning.slp_vectorization = False  # A game's loops are short.
        passes = llvm.create_pass_builder(machine, tuning)
        passes.getModulePassManager().run(module, passes)
    engine = llvm.create_mcjit_compiler(module, machine)
    engine.finalize_object()
    return engine
