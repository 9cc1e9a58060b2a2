"""The state machine: plain frozen data, which every back end reads and none changes."""
