#!/usr/bin/env python3
"""Count the solutions of a DLX file with miniexact: miniexact_count.py FILE.

It uses the simplest of Knuth's algorithms that the file allows: X, C for colours, M for multiplicities.
"""
import sys

import miniexact

SOLVED = 10


def main(path: str) -> None:
    with open(path, encoding="utf-8") as file:
        lines = [line.split() for line in file if not line.lstrip().startswith(("|", "//"))]
    items, *options = filter(None, lines)
    bar = items.index("|") if "|" in items else len(items)
    if any("|" in item for item in items[:bar]):
        solver = miniexact.miniexacts_m()
    elif any(":" in word for option in options for word in option):
        solver = miniexact.miniexacts_c()
    else:
        solver = miniexact.miniexacts_x()

    numbers = {}
    for item in items[:bar]:
        times, _, name = item.rpartition("|")
        bounds = [int(bound) for bound in times.split(":") if bound]
        numbers[name] = solver.primary(name, bounds[0], bounds[-1]) if bounds else solver.primary(name)
    for name in items[bar + 1 :]:
        numbers[name] = solver.secondary(name)
    colours = {"": 0}
    for option in options:
        for word in option:
            name, _, colour = word.partition(":")
            if colour not in colours:
                colours[colour] = solver.color(colour)
            solver.add(numbers[name], colours[colour])
        solver.add(0)

    total = 0
    while solver.solve() == SOLVED:
        total += 1
    print(total)


if __name__ == "__main__":
    main(sys.argv[1])
