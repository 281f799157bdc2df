#!/usr/bin/env python3
"""Count the ways that K kings cover a board with Graphillion: graphillion_kings.py K FILES RANKS.

The sets of cells are one decision diagram, in the order of the cells. It starts from every set, keeps
for each cell in turn those with a king on or beside it, and then those of K cells.
"""
import sys

from graphillion import setset


def main(kings: int, files: int, ranks: int) -> None:
    cells = [(file, rank) for file in range(max(files, ranks)) for rank in range(min(files, ranks))]
    setset.set_universe(cells)
    coverings = setset({})
    for file, rank in reversed(cells):
        near = [(x, y) for x, y in cells if abs(x - file) <= 1 and abs(y - rank) <= 1]
        coverings -= setset({"exclude": near})
    print(coverings.set_size(kings).len())


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
