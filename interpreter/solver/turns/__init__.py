"""Solve a game that never comes back to a position, keeping only the states between its turns.

Within a turn, such as the rolls and rerolls of a dice game, the rules often touch little of the
table. The rest, such as a score sheet, is only carried along. That `stretch` of play is then the
same graph in every turn. It is found once, as a `pattern` with blanks for what is carried. For each
state that is kept, the `solver` fills in the blanks at the pattern's `exits`, and follows play from
there to further kept states. Once those are solved it works out the `figures` back through the
pattern, and drops all but the first.
"""
