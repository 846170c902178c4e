"""Labels random boards with their distances and best moves, to train a program on.

    python label.py 4x4 10000 training.npz

It needs the package libfifteen, and NumPy.
"""

import sys

import fifteen
import numpy


def show(progress: fifteen.Progress) -> None:
    print(f"\r{progress.done:,} of {progress.total:,}", end="", file=sys.stderr)


def main(puzzle: str = "4x4", count: str = "10000", path: str = "training.npz") -> None:
    boards = numpy.array(fifteen.scramble(puzzle, int(count), seed=1))  # N × height × width
    labels = fifteen.label(boards, progress=show if sys.stderr.isatty() else None)
    numpy.savez_compressed(
        path,
        boards=boards,
        distances=labels.distances,  # N
        best_moves=labels.best_moves,  # N × 4: a tile slides up, left, right or down
        manhattan=labels.estimates.manhattan,  # N, as a baseline
    )
    print(f"\r{len(boards):,} boards in {path}; the mean distance is {labels.distances.mean():.1f}")


if __name__ == "__main__":
    try:
        main(*sys.argv[1:4])
    except ValueError as error:
        sys.exit(f"label.py: {error}")
