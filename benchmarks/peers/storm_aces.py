"""Aces in Storm, from a PRISM model that rolls one die per step: `storm_aces.py PLAYERS DICE`.

It prints the number of states, and each seat's chance of losing at Storm's default precision.
"""

import json
import resource
import sys
import tempfile

import stormpy

MOST_MEMORY = int(5.4 * 2**30)


def model(players: int, dice: int) -> str:
    """`left` counts the dice of this roll that have yet to land."""
    seats, total = range(players), players * dice
    lines = ["dtmc", f"formula held = {' + '.join(f'h{seat}' for seat in seats)};", "module aces"]
    lines += [f"h{seat} : [0..{total}] init {dice};" for seat in seats]
    lines += [f"turn : [0..{players - 1}] init 0;", f"left : [0..{total}] init {dice};"]
    lines += ["routed : bool init false;", "[] held=0 -> true;"]
    for seat in seats:
        gone = f"(left'=left-1) & (routed'=true) & (h{seat}'=h{seat}-1)"
        passed = (f"{gone} & (h{n % players}'=h{n % players}+1)" for n in (seat + 1, seat - 1))
        lands = " + ".join([*(f"1/6 : {way}" for way in (gone, *passed)), "1/2 : (left'=left-1)"])
        lines.append(f"[] turn={seat} & left>0 -> {lands};")
        done, again = f"turn={seat} & left=0 & held>0", f"(routed & h{seat}>0)"
        lines.append(f"[] {done} & {again} -> (left'=h{seat}) & (routed'=false);")
        guard = f"{done} & !{again}"
        for other in ((seat + step) % players for step in range(1, players + 1)):
            turn = f"(turn'={other}) & (left'=h{other}) & (routed'=false)"
            lines.append(f"[] {guard} & h{other}>0 -> {turn};")
            guard += f" & h{other}=0"
    lines.append("endmodule")
    return "\n".join(lines + [f'label "lost{seat}" = held=0 & turn={seat};' for seat in seats])


def main(players: int, dice: int) -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    with tempfile.NamedTemporaryFile("w", suffix=".pm") as file:
        file.write(model(players, dice))
        file.flush()
        program = stormpy.parse_prism_program(file.name)
    questions = ";".join(f'P=? [F "lost{seat}"]' for seat in range(players))
    properties = stormpy.parse_properties(questions, program)
    chain = stormpy.build_model(program, properties)
    start = chain.initial_states[0]
    losses = [stormpy.model_checking(chain, asked).get_value(start) for asked in properties]
    print(json.dumps({"states": chain.nr_states, "losses": losses}))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
