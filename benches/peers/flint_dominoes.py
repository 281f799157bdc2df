#!/usr/bin/env python3
"""Count domino tilings with FLINT: flint_dominoes.py FILES RANKS [HOLE,HOLE,...].

A whole rectangle is the resultant of two Chebyshev polynomials of half its sides. With holes, each
cell's row of Kasteleyn's matrix first eliminates the cell above it, and FLINT takes the determinant
of the little that is left.
"""
import re
import sys

from flint import fmpz, fmpz_mat, fmpz_poly


def half_chebyshev(side: int, sign: int) -> fmpz_poly:
    """The polynomial whose roots are sign * 4cos^2(pi k / (side + 1)), for k up to half the side."""
    half = side // 2
    return fmpz_poly([(-sign) ** (half - k) * fmpz.bin_uiui(side - half + k, half - k) for k in range(half + 1)])


def rectangle(files: int, ranks: int) -> fmpz:
    if files * ranks % 2:
        return fmpz(0)
    return abs(half_chebyshev(files, 1).resultant(half_chebyshev(ranks, -1)))


def region(files: int, ranks: int, holes: set[tuple[int, int]]) -> fmpz:
    cells = [(x, y) for y in range(ranks) for x in range(files) if (x, y) not in holes]
    # A level domino is negated once for each cell below it in its left file.
    signs, next_sign = {}, [1] * files
    for x, y in cells:
        signs[x, y], next_sign[x] = next_sign[x], -next_sign[x]
    # A light cell with none below it is free. The rest are combinations of those, held as polynomials.
    free = [(x, y) for x, y in cells if (x + y) % 2 and (x, y - 1) not in signs]
    values = {cell: fmpz_poly([0] * at + [1]) for at, cell in enumerate(free)}
    constraints, zero = [], fmpz_poly()
    for x, y in cells:
        if (x + y) % 2 == 0:
            rest = values.get((x, y - 1), zero) + signs[x, y] * values.get((x + 1, y), zero)
            rest += signs.get((x - 1, y), 0) * values.get((x - 1, y), zero)
            if (x, y + 1) in signs:
                values[x, y + 1] = -rest
            else:
                constraints.append([rest[at] for at in range(len(free))])
    return abs(fmpz_mat(constraints).det()) if len(constraints) == len(free) else fmpz(0)


def cell(name: str) -> tuple[int, int]:
    letters, digits = re.fullmatch(r"([a-z]+)([0-9]+)", name).groups()
    return sum((ord(letter) - 96) * 26**at for at, letter in enumerate(reversed(letters))) - 1, int(digits) - 1


def main(files: str, ranks: str, holes: str = "") -> None:
    sides = int(files), int(ranks)
    print(region(*sides, {cell(name) for name in holes.split(",")}) if holes else rectangle(*sides))


if __name__ == "__main__":
    main(*sys.argv[1:])
