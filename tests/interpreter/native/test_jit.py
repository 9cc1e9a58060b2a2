"""What a call makes in LLVM is freed, and not before its time."""

import gc
import weakref

import pytest
from llvmlite import binding as llvm

from interpreter.native import jit
from tablerules import load, odds, simulate
from tablerules.measuring.simulate import engine_for
from tablerules.playing.table import Table

MADE_AND_FREED = {
    "LLVMPY_ContextCreate": "LLVMPY_ContextDispose",
    "LLVMPY_ParseAssembly": "LLVMPY_DisposeModule",
    "LLVMPY_CreatePassBuilder": "LLVMPY_DisposePassBuilder",
    "LLVMPY_buildPerModuleDefaultPipeline": "LLVMPY_DisposeNewModulePassManger",
    "LLVMPY_CreateMCJITCompiler": "LLVMPY_DisposeExecutionEngine",
}


@pytest.mark.parametrize(
    "call",
    [lambda: simulate("craps", games=50), lambda: odds("craps")],
    ids=["simulate", "odds"],
)
def test_a_call_frees_all_that_it_makes(call, monkeypatch):
    call()  # The solver keeps a few routines that are the same for every game.
    gc.collect()
    called = []
    for name in (*MADE_AND_FREED, *MADE_AND_FREED.values()):
        real = getattr(llvm.ffi.lib, name)

        def noted(*given, name=name, real=real):
            called.append(name)
            return real(*given)

        monkeypatch.setitem(llvm.ffi.lib._fntab, name, noted)
    call()
    gc.collect()
    for made, freed in MADE_AND_FREED.items():
        assert called.count(made) == called.count(freed) > 0, made


def test_an_engine_keeps_the_optimal_bot_whose_code_it_calls():
    table = Table(load("pig", options={"goal": 10}), bots={1: "optimal"})
    engine, optimal = engine_for(table, "native"), weakref.ref(table.optimal)
    del table
    gc.collect()
    assert optimal() is not None
    assert engine.play(1, range(1, 51)).finished == 50


def test_very_long_code_is_optimised_when_it_has_run(monkeypatch):
    monkeypatch.setattr(jit, "_MOST_AT_ONCE", 0)
    monkeypatch.setattr(jit, "_SECONDS_A_LINE", 0)
    table = Table(load("pig"))
    engine, expected = engine_for(table, "native"), engine_for(table, "python").play(1, range(1, 9))
    for level in (0, 2):
        assert engine.library.level == level
        assert engine.play(1, range(1, 9)) == expected
