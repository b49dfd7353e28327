"""Prints random layouts with the bases that Triton gives them, in the format of tests/vectors/linear/layouts.tsv.

Usage: python scripts/triton_layouts.py COUNT [SEED] > FOLDER/linear/layouts.tsv

It needs Triton 3.9 and no GPU. With LAYOUT_VECTORS=FOLDER, `cargo test --test linear triton` then checks every row.
"""

import os
import random
import sys

from triton._C import libtriton
from triton.experimental.gluon import language as gl
from triton.experimental.gluon.language.amd import AMDMFMALayout

pick = random.choice


def powers(rank, most):
    return [1 << random.randint(0, most) for _ in range(rank)]


def split(rank, bits):
    counts = [1] * rank
    for _ in range(bits):
        counts[random.randrange(rank)] *= 2
    return counts


def steps(rank, bits):
    """Bases that step along random dimensions, or hold copies."""
    reach, bases = [1] * rank, []
    for dim in random.choices(range(rank + 1), k=bits):
        bases.append([reach[own] if own == dim else 0 for own in range(rank)])
        reach = [2 * extent if own == dim else extent for own, extent in enumerate(reach)]
    return bases, reach


def cluster(rank):
    return steps(rank, pick([0, 0, 1, 2]))[0]


def warps(rank):
    return split(rank, random.randint(0, 3))


def order(rank):
    return random.sample(range(rank), rank)


def blocked(rank):
    return gl.BlockedLayout(powers(rank, 3), split(rank, pick([5, 6])), warps(rank), order(rank), cluster(rank))


def mma(rank):
    kinds = [([2, 0], [1, 16, 8][-rank:]), ([2, 1], [1, 8, 8][-rank:])]
    version, instruction = pick(kinds + [([3, 0], [16, pick([8, 32, 256]), 16])] * (rank == 2))
    return gl.NVMMADistributedLayout(version, warps(rank), instruction, cluster(rank))


def mfma(rank):
    instruction, bits = pick([([32, 32, 8], 32), ([16, 16, 16], 32), ([16, 16, 4], 64), ([4, 64, 64], 32), ([64, 4, 64], 32)])
    tiles = [1, *powers(2, 1)][-rank:]
    return AMDMFMALayout(3, instruction, pick([True, False]), warps(rank), bits, tiles, cluster(rank))


def operand(rank):
    parent = pick([blocked, mma, mma, mfma, mfma])(rank)
    return gl.DotOperandLayout(pick([0, 1]), parent, 0 if isinstance(parent, gl.BlockedLayout) else pick([1, 2, 4, 8]))


def linear(rank):
    bases, shape = steps(rank, random.randint(5, 10))
    random.shuffle(bases)
    return gl.DistributedLinearLayout(bases[6:], bases[:5], bases[5:6], [], shape)


def distributed(rank):
    sliced = lambda rank: gl.SliceLayout(random.randint(0, rank), distributed(rank + 1))
    return pick([blocked, linear] + [mma, mfma, operand, operand] * (rank in (2, 3)) + [sliced] * (rank < 3))(rank)


def shared(rank):
    if pick([True, False]):
        return gl.SwizzledSharedLayout(*powers(3, 4), order(rank), cluster(rank))
    width, bits = pick([0, 32, 64, 128]), pick([8, 16, 32, 64])
    is_padded = (width, bits) == (128, 8) and pick([True, False])
    return gl.NVMMASharedLayout(width, bits, rank, rank == 2 and pick([True, False]), is_padded, cluster(rank))


def row(builder):
    rank, is_shared = pick([1, 2, 2, 2, 3]), random.random() < 0.3
    layout, shape = (shared if is_shared else distributed)(rank), powers(rank, 9 if rank < 3 else 6)
    attribute, half = layout._to_ir(builder), builder.get_half_ty()
    found = builder.to_linear_layout(attribute, shape)
    if is_shared:
        kind, inputs = builder.get_shared_mem_desc_ty(half, shape, attribute, shape), {"offset": found.offset_bases}
    else:
        kind = builder.get_distributed_ty(half, shape, attribute)
        inputs = {"register": found.reg_bases, "lane": found.lane_bases, "warp": found.warp_bases}
    inputs |= {"block": found.block_bases} if found.block_bases else {}
    bases = ";".join(f"{name}={bases}" for name, bases in inputs.items())
    return f"{layout!r}\t{kind}\t" + f"({str(shape)[1:-1]})\t{bases}".replace(" ", "")


def main(count, seed=0):
    context = libtriton.ir.context()
    for dialects in libtriton.ir, libtriton.nvidia, libtriton.amd:
        dialects.load_dialects(context)
    builder = libtriton.gluon_ir.GluonOpBuilder(context)
    print("# From Triton 3.9.0, by scripts/triton_layouts.py.\ngluon\tmlir\tshape\tbases", flush=True)
    for case in range(count):
        # Triton aborts on a layout that it does not take, so each has a process of its own.
        if os.fork() == 0:
            try:
                os.close(2)
                random.seed(f"{seed} {case}")
                print(row(builder), flush=True)
            finally:
                os._exit(0)
        os.wait()


main(*map(int, sys.argv[1:]))
