#!/usr/bin/env python3
"""Measure everyday legacy idioms on a replacement libGL.so.1, against the driver's own legacy path.

The two ratios are those of bench.py, for the workloads of idioms.c or its kin (lower is better):

  submit  instructions per frame with a driver that draws nothing. Where the driver hands all the
          work to the GPU it spends almost none, so 500,000 (about 0.1 ms) are added to both sides.
  frame   CPU time of a whole frame, median over alternating runs. It needs a quiet machine.

Needs cc, Xvfb, valgrind, and the GL and X11 headers.
"""

import argparse
import statistics
import sys
from pathlib import Path

from workloads import (
    GRID_TOLERANCE,
    built,
    counted,
    differ,
    parse_arguments,
    run,
    timed,
)

ALLOWANCE = 500_000
WARMUP = 2  # frames before the counted one
# The specification leaves the coverage of smooth points open, and Mesa rounds badly when it accumulates.
LOOSE = {"points_smooth": 24, "accum": 6}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--source", type=Path, default=Path(__file__).with_name("idioms.c"), metavar="FILE",
                        help="the C program (default idioms.c)")
    args = parse_arguments(parser, "default: all")

    with built(args.source, args.lib) as (program, native, tested):
        names = args.workloads or run([program, "--list"], native).split()
        rounds = [(timed(program, names, native), timed(program, names, tested)) for _ in range(args.rounds)]
        theirs, ours = counted(program, names, WARMUP, native), counted(program, names, WARMUP, tested)

    frame = {name: statistics.median(b[name].cpu_ms / a[name].cpu_ms for a, b in rounds) for name in names}
    submit = {name: (ours[name] + ALLOWANCE) / (theirs[name] + ALLOWANCE) for name in names}
    wrong = 0
    print(f"{'workload':22}{'frame':>7}{'submit':>9}   instructions (driver, library)")
    for name in names:
        tolerance = next((loose for start, loose in LOOSE.items() if name.startswith(start)), GRID_TOLERANCE)
        differs = any(differ(a[name].grid, b[name].grid, tolerance) for a, b in rounds)
        wrong += differs
        print(f"{name:22}{frame[name]:7.2f}{submit[name]:9.2f}   {theirs[name]:,}  {ours[name]:,}",
              "wrong picture" * differs)
    for label, ratios in ("frame", frame.values()), ("submit", submit.values()):
        print(f"{label}: geomean {statistics.geometric_mean(ratios):.2f} worst {max(ratios):.2f};", end=" ")
    print(f"{wrong} wrong")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
