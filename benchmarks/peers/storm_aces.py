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
    """`left` counts the dice of this roll that have yet to land. The last also passes the turn."""
    seats, total = range(players), players * dice
    lines = ["dtmc", "module aces", *(f"h{seat} : [0..{total}] init {dice};" for seat in seats)]
    lines += [f"turn : [0..{players - 1}] init 0;", f"left : [0..{total}] init {dice};"]
    lines += ["routed : bool init false;", "[] left=0 -> true;"]
    for seat in seats:
        gone = {seat: f"h{seat}-1"}
        passed = [gone | {n % players: f"h{n % players}+1"} for n in (seat + 1, seat - 1)]
        ways = [*(("1/6", hands) for hands in (gone, *passed)), ("1/2", {})]
        for guard, is_last in (("left>1", False), ("left=1", True)):
            lands = (f"{odds} : {landing(players, seat, hands, is_last)}" for odds, hands in ways)
            lines.append(f"[] turn={seat} & {guard} -> {' + '.join(lands)};")
    lines.append("endmodule")
    return "\n".join(lines + [f'label "lost{seat}" = left=0 & turn={seat};' for seat in seats])


def landing(players: int, seat: int, changed: dict[int, str], is_last: bool) -> str:
    """The updates for one die, after which those hands have changed."""
    updates = [f"(h{owner}'={hand})" for owner, hand in changed.items()]
    if not is_last:
        return " & ".join([*updates, "(left'=left-1)", *["(routed'=true)"] * bool(changed)])
    hands = [changed.get(owner, f"h{owner}") for owner in range(players)]
    turn, left = str(seat), hands[seat]
    for other in ((seat - step) % players for step in range(1, players)):
        turn = f"({hands[other]}>0 ? {other} : {turn})"
        left = f"({hands[other]}>0 ? {hands[other]} : {left})"
    again = f"{hands[seat]}>0" if changed else "routed"
    updates += [
        f"(turn'=({again} ? {seat} : {turn}))",
        f"(left'=({again} ? {hands[seat]} : {left}))",
    ]
    return " & ".join([*updates, "(routed'=false)"])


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
