"""A state machine as machine code, through LLVM. The simulator and the solver both build on it."""
