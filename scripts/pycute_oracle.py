#!/usr/bin/env python3
"""Compares `layout eval` with NVIDIA's pycute on fresh random cases.

    pip install nvidia-cutlass
    cargo build --features cli
    python3 scripts/pycute_oracle.py

Agreement proves nothing, so every answer of either side is checked against its operation's law by
enumeration. Past its end a layout extends along its last leaf, even one of extent 1, as in C++ CuTe.
The exit status is 1 if an answer of ours breaks a law, and 2 if nothing was compared.
"""

import argparse
import ast
import collections
import math
import random
import subprocess
import sys

# A layout is a pair of nested tuples, (shape, stride).


def leaves(nested):
    return [nested] if isinstance(nested, int) else [x for mode in nested for x in leaves(mode)]


def size(layout):
    return math.prod(leaves(layout[0]))


def mode(layout, index):
    return layout[0][index], layout[1][index]


def at(layout, index):
    """The offset of a 1-D coordinate. The last leaf extends."""
    *inner, (_, last) = zip(leaves(layout[0]), leaves(layout[1]))
    offset = 0
    for extent, stride in inner:
        index, digit = divmod(index, extent)
        offset += digit * stride
    return offset + index * last


def offsets(layout):
    return [at(layout, index) for index in range(size(layout))]


def show(operand):
    def nested(value):
        return str(value) if isinstance(value, int) else f"({','.join(map(nested, value))})"

    return str(operand) if isinstance(operand, int) else ":".join(map(nested, operand))


def read(text):
    return tuple(ast.literal_eval(side.replace(")", ",)")) for side in text.split(":"))


# The laws. Each says whether `r` is a right result for the operands.


def coalesces(r, a):
    return offsets(r) == offsets(a)


def composes(r, a, b):
    return offsets(r) == [at(a, x) for x in offsets(b)]


def complements(r, a, bound):
    starts, block = offsets(r), set(offsets(a))
    copies = {start + x for start in starts for x in block}
    rises = all(x < y for x, y in zip(starts, starts[1:]))
    return rises and len(copies) == len(starts) * len(block) and max(copies) + 1 >= bound


def tile_starts(tile, count):
    """Where `count` copies of a tile start, each in the first place that leaves them disjoint."""
    block, taken, starts, start = set(offsets(tile)), set(), [], 0
    while len(starts) < count:
        if taken.isdisjoint(start + x for x in block):
            taken.update(start + x for x in block)
            starts.append(start)
        start += 1
    return starts


def divides(r, a, tile):
    indices = [start + x for start in tile_starts(tile, size(r) // size(tile)) for x in offsets(tile)]
    return set(indices) >= set(range(size(a))) and offsets(r) == [at(a, i) for i in indices]


def multiplies(r, a, b):
    """The copies are disjoint, and lie in the order that `b` gives them."""
    places, starts, block = offsets(b), offsets(mode(r, 1)), set(offsets(a))
    pairs = sorted(set(zip(places, starts)))
    ordered = all(p[0] < q[0] and p[1] < q[1] for p, q in zip(pairs, pairs[1:]))
    disjoint = len({start + x for _, start in pairs for x in block}) == len(pairs) * len(block)
    return offsets(mode(r, 0)) == offsets(a) and len(starts) == len(places) and ordered and disjoint


def inverts_right(r, a):
    return all(x < size(a) and at(a, x) == i for i, x in enumerate(offsets(r)))


def inverts_left(r, a):
    return all(0 <= at(r, x) < size(a) and at(a, at(r, x)) == x for x in offsets(a))


def random_layout(rng, most_leaves=4):
    """Tiny strides, or compact ones in any order with a few gaps and zeros."""
    extents = [rng.choice([1, 2, 2, 3, 4, 4, 6]) for _ in range(rng.randint(1, most_leaves))]
    strides, span, tiny = [0] * len(extents), 1, rng.random() < 0.3
    for i in rng.sample(range(len(extents)), len(extents)):
        strides[i] = rng.randint(0, 8) if tiny else rng.choice([span] * 7 + [0, span + 1, span * 2])
        span = max(span, strides[i] * extents[i])
    cut = rng.randrange(len(extents))

    def nest(items):
        if len(items) == 1:
            return items[0]
        return (tuple(items[:cut]), *items[cut:]) if cut > 1 else tuple(items)

    return nest(extents), nest(strides)


def random_tile(rng):
    return random_layout(rng, 2)


def random_bound(rng):
    return rng.randint(1, 200)


OPERATIONS = {
    "coalesce": (coalesces, [random_layout]),
    "composition": (composes, [random_layout, random_tile]),
    "complement": (complements, [random_layout, random_bound]),
    "logical_divide": (divides, [random_layout, random_tile]),
    "logical_product": (multiplies, [random_tile, random_tile]),
    "right_inverse": (inverts_right, [random_layout]),
    "left_inverse": (inverts_left, [random_layout]),
}


def ask_pycute(pycute, name, operands):
    operands = [x if isinstance(x, int) else pycute.Layout(*x) for x in operands]
    try:
        result = getattr(pycute, name)(*operands)
    except (AssertionError, ZeroDivisionError):
        return None
    return result.shape, result.stride


def ask_us(program, calls):
    run = subprocess.run([program, "eval", "-"], input="\n".join(calls), capture_output=True, text=True)
    lines = run.stdout.splitlines()
    if len(lines) != len(calls):
        give_up(f"{program} answered {len(lines)} of {len(calls)} lines: {run.stderr.strip()}")
    return [None if line.startswith("error: ") else read(line) for line in lines]


def verdict(law, result, operands):
    if result is None:
        return "refuses"
    return "right" if min(leaves(result[0])) > 0 and law(result, *operands) else "wrong"


def give_up(reason):
    print(f"nothing was compared: {reason}", file=sys.stderr)
    sys.exit(2)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--program", default="target/debug/layout", help="default: %(default)s")
    parser.add_argument("--cases", type=int, default=1000, help="per operation; default: %(default)s")
    parser.add_argument("--seed", type=int, default=random.randrange(1 << 32), help="default: a fresh one")
    arguments = parser.parse_args()
    if arguments.cases < 1:
        parser.error("--cases must be at least 1")
    try:
        import pycute
    except ImportError:
        give_up("pycute is not installed; it comes with `pip install nvidia-cutlass`")

    rng, wrong = random.Random(arguments.seed), 0
    print(f"seed {arguments.seed}, {arguments.cases} cases for each operation")
    for name, (law, makers) in OPERATIONS.items():
        cases = [[make(rng) for make in makers] for _ in range(arguments.cases)]
        calls = [f"{name}({', '.join(map(show, operands))})" for operands in cases]
        try:
            answers = ask_us(arguments.program, calls)
        except OSError as error:
            give_up(f"{error}; build it with `cargo build --features cli`, or give --program")
        outcomes = collections.defaultdict(list)
        for operands, call, ours in zip(cases, calls, answers):
            theirs = ask_pycute(pycute, name, operands)
            we, they = (verdict(law, result, operands) for result in (ours, theirs))
            wrong += we == "wrong"
            form = ", in another form" if we == they == "right" and ours != theirs else ""
            results = " and ".join(show(result) if result else "error" for result in (ours, theirs))
            outcomes[f"layout {we}, pycute {they}{form}"].append(f"{call} gives {results}")
        print(name)
        for outcome, examples in sorted(outcomes.items()):
            print(f"  {len(examples):6}  {outcome:46} {min(examples, key=len)}")
    print(f"{wrong} answers of layout break a law")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
