"""A decision diagram for each part: a layer of nodes a step, with equal keys merged.

Nodes are numbered so that children follow their parents. A part's first node is its root, and
every path from there to its last node, the end, is one of the part's assignments.
"""

import math

import numpy as np

from satpuzzle.core import Ints, Mask, helper, kernel
from satpuzzle.counting.kernels.arrange import BRANCH, ENOUGH, LEAST, MASK, MOST, SHIFT

# Columns of `nodes`. The first two are the children for a false and a true literal.
STEP = 2
NONE = -1  # no child, or the step of an end

# Registers.
PART = 0
NEXT_STEP = 1
LAYER = 2  # the first node of the newest layer
NODES = 3

# Columns of `spans`: a node's paths add from LOW to HIGH to the total, and the number of paths for
# each such sum is stored from AT. `spans[BELOW]` is for paths to the end, `[ABOVE]` from the root.
BELOW, ABOVE = 0, 1
LOW, HIGH, AT = 0, 1, 2

FAR = 2**29
WIDEST_LAYER = 2**18
NODES_PER_SLICE = 2**17


@kernel(allocates=True)
def grow(
    part_start: Ints,
    fits: Mask,
    effect_start: Ints,
    effects: Ints,
    nodes: Ints,
    keys: Ints,
    root: Ints,
    regs: Ints,
    most: int,
    most_in_all: int,
) -> int:
    """Draw on for a slice, and return the nodes needed to go on, or 0 at the finish.

    A part that needs more than `most` nodes is rubbed out, and no longer `fits`.
    """
    work, slots = 0, np.empty(64, np.int32)
    while regs[PART] < len(fits):
        part, step, begin, end = regs[PART], regs[NEXT_STEP], regs[LAYER], regs[NODES]
        needed = end + 2 * (end - begin) + 3
        if end - root[part] > most or end - begin > WIDEST_LAYER or needed > most_in_all:
            fits[part] = False
        if not fits[part] or step == part_start[part + 1]:
            regs[PART], regs[NEXT_STEP] = part + 1, part_start[part + 1]
            regs[LAYER] = regs[NODES] = root[part + 1] = end if fits[part] else root[part]
            continue
        if needed > len(keys) or work > NODES_PER_SLICE:
            return int(needed)
        if step == part_start[part]:
            keys[end] = 0
            end += 1
        size = 4
        while size < 4 * (end - begin):
            size *= 2
        if size > len(slots):
            slots = np.empty(size, np.int32)
        here = effects[effect_start[step] : effect_start[step + 1]]
        regs[NODES] = _layer(nodes, keys, slots[:size], here, step, begin, end)
        regs[LAYER], regs[NEXT_STEP] = end, step + 1
        work += (end - begin + 1) * (1 + len(here) // 8)
    return 0


@helper()
def _layer(
    nodes: Ints, keys: Ints, slots: Ints, effects: Ints, step: int, begin: int, end: int
) -> int:
    for slot in range(len(slots)):
        slots[slot] = NONE
    count = end
    for node in range(begin, end):
        nodes[node, STEP] = step
        for branch in range(2):
            key, child = _after(keys[node], effects, branch), NONE
            if key >= 0:
                mixed = ((key ^ key >> 31) & 0x7FFFFFFF) * 0x9E3779B1
                slot = (mixed >> 12 ^ mixed >> 32) & (len(slots) - 1)
                while slots[slot] != NONE and keys[slots[slot]] != key:
                    slot = (slot + 1) & (len(slots) - 1)
                if slots[slot] == NONE:
                    slots[slot], keys[count] = count, key
                    nodes[count, 0] = nodes[count, 1] = nodes[count, STEP] = NONE
                    count += 1
                child = slots[slot]
            nodes[node, branch] = child
    return count


@helper()
def _after(key: int, effects: Ints, branch: int) -> int:
    """The key after a step, or -1 if the step breaks a row."""
    for at in range(len(effects)):
        before = key >> effects[at, SHIFT] & effects[at, MASK]
        count = before + (effects[at, BRANCH] == branch)
        if count < effects[at, LEAST] or count > effects[at, MOST]:
            return -1
        key += (min(count, effects[at, ENOUGH]) - before) << effects[at, SHIFT]
    return key


@kernel(allocates=True)
def measure(nodes: Ints, root: Ints, part_start: Ints, weight: Ints) -> tuple[Ints, Ints, Ints]:
    """Cut off dead ends. Returns `spans`, then by part enough bits for its count, and `row_at`.

    `row_at[step]` is where a row of numbers starts, with one for each sum of the step's part.
    """
    spans = np.zeros((2, len(nodes) + 1, 3), np.int32)
    below, above, paths = spans[BELOW], spans[ABOVE], np.zeros(len(nodes), np.float64)
    for node in range(len(nodes) - 1, -1, -1):
        step = nodes[node, STEP]
        paths[node] = step == NONE
        low, high = (0, 0) if step == NONE else (FAR, -FAR)
        for branch in range(2):
            child = nodes[node, branch]
            if child == NONE or paths[child] == 0:
                nodes[node, branch] = NONE
            else:
                low = min(low, below[child, LOW] + branch * weight[step])
                high = max(high, below[child, HIGH] + branch * weight[step])
                paths[node] += paths[child]
        below[node, LOW], below[node, HIGH] = low, high
        above[node, LOW], above[node, HIGH] = FAR, -FAR
    bits, row_at = np.zeros(len(root) - 1, np.int64), np.zeros(len(weight) + 1, np.int64)
    for part in range(len(bits)):
        top, width = root[part], 0
        if top < root[part + 1] and paths[top]:
            above[top, LOW] = above[top, HIGH] = 0
            width = below[top, HIGH] - below[top, LOW] + 1
            bits[part] = (
                int(min(math.log2(paths[top]), part_start[part + 1] - part_start[part])) + 2
            )
        for step in range(part_start[part], part_start[part + 1]):
            row_at[step + 1] = row_at[step] + width
    for node in range(len(nodes)):
        for branch in range(2):
            child = nodes[node, branch]
            if child != NONE:
                added = branch * weight[nodes[node, STEP]]
                above[child, LOW] = min(above[child, LOW], above[node, LOW] + added)
                above[child, HIGH] = max(above[child, HIGH], above[node, HIGH] + added)
        for side in range(2):
            width = max(0, spans[side, node, HIGH] - spans[side, node, LOW] + 1)
            spans[side, node + 1, AT] = min(spans[side, node, AT] + width, FAR)
    return spans, bits, row_at
