"""Faults in a game that has no mistake of name or type, such as a phase never reached."""
