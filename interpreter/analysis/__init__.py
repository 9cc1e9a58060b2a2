"""Facts about a machine that hold in every game of it: bounds, liveness, what each seat sees."""
