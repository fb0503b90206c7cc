"""A* over rule tables (Lewis and Steedman 2014), as Numba kernels that know no linguistics."""

import heapq
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ambitree.ccg.grammar import NO_CHILD, Tables
from ambitree.ccg.steps import Mark
from ambitree.jit import kernel

ITEM = np.dtype(
    [("score", "f8")]
    + [(name, "i4") for name in ("start", "end", "category", "marks", "rule", "left", "right")]
    # Links of three lists: the item's rivals, and the chart's items at its start and at its end
    + [(name, "i4") for name in ("next_rival", "next_starting", "next_ending")],
    align=True,
)
Items = NDArray[Any]

_END = -1
_N_BUCKETS = 16
_COORDINATED = int(Mark.COORDINATED)
_UNFINISHED = int(Mark.FORWARD_COMPOSED | Mark.BACKWARD_COMPOSED | Mark.RAISED)


@kernel
def astar(
    tags: NDArray[np.int64],
    tag_scores: NDArray[np.float64],
    span_costs: NDArray[np.float64],
    tables: Tables,
    n_best: int,
    beam_width: int,
    max_items: int,
    max_work: int,
) -> tuple[Items, list[int], bool]:
    """Find the best derivations, in order.

    `tags` and `tag_scores` are [word, candidate], with -inf for no candidate. `span_costs` is
    [start, end], never negative, and infinite for a barred span. A span keeps at most `beam_width` items.

    Returns all items, the indices of the derivations among them, and whether the search ended
    within its bounds.
    """
    n_words = len(tags)
    items = np.empty(max_items + tags.size, ITEM)
    # The heuristic: the words outside an item get their best tags, and their cheapest brackets.
    best_before, outside = np.zeros(n_words + 1), _outside_costs(span_costs)
    n_made = 0
    for word in range(n_words):
        best = -np.inf
        for candidate in range(tags.shape[1]):
            score = tag_scores[word, candidate]
            if score > -np.inf:
                best = max(best, score)
                leaf = items[n_made]
                leaf["start"], leaf["end"], leaf["score"] = word, word + 1, score
                leaf["category"], leaf["marks"] = tags[word, candidate], 0
                leaf["rule"] = leaf["left"] = leaf["right"] = NO_CHILD
                n_made += 1
        best_before[word + 1] = best_before[word] + best

    rivals = np.full((n_words, n_words + 1, _N_BUCKETS), _END, np.int32)
    widths = np.zeros((n_words, n_words + 1), np.int32)
    starting = np.full(n_words + 1, _END, np.int32)
    ending = np.full(n_words + 1, _END, np.int32)
    # Entries are (loss against the heuristic, index); the complement of an index is a goal.
    agenda = [(0.0, 0) for _ in range(0)]
    goals = [0 for _ in range(0)]
    n_items = work = 0
    while True:
        for made in range(n_items, n_made):
            item = items[made]
            start, end, bucket = item["start"], item["end"], item["category"] % _N_BUCKETS
            if end - start > 1 and item["right"] != NO_CHILD:
                item["score"] -= span_costs[start, end]
            if item["score"] == -np.inf:
                continue
            if widths[start, end] < beam_width and not _is_outranked(
                items, made, rivals[start, end, bucket], n_best
            ):
                item["next_rival"] = rivals[start, end, bucket]
                items[n_items] = item
                rivals[start, end, bucket] = n_items
                loss = best_before[end] - best_before[start] - item["score"] + outside[start, end]
                heapq.heappush(agenda, (loss, n_items))
                n_items += 1
        n_made = n_items
        if not agenda or len(goals) == n_best or work > max_work:
            return items[:n_items], goals, work <= max_work

        loss, index = heapq.heappop(agenda)
        if index < 0:
            goals.append(~index)
            continue
        item = items[index]
        start, end, bucket = item["start"], item["end"], item["category"] % _N_BUCKETS
        if widths[start, end] >= beam_width or _is_outranked(
            items, index, rivals[start, end, bucket], n_best
        ):
            continue
        if end - start < n_words:
            widths[start, end] += 1
        elif tables.root_costs[item["category"]] < np.inf:
            heapq.heappush(agenda, (loss + tables.root_costs[item["category"]], ~index))
        item["next_starting"], starting[start] = starting[start], index
        item["next_ending"], ending[end] = ending[end], index
        n_made, n_tried = _expand(items, n_items, index, ending[start], starting[end], tables)
        work += n_tried + 8 * (n_made - n_items)
        if n_made == len(items):
            return items[:n_items], goals, False


@kernel
def _outside_costs(span_costs: NDArray[np.float64]) -> NDArray[np.float64]:
    """[start, end]: the least that the other spans cost, in any binary tree that has this one."""
    n_words = len(span_costs)
    inside = np.zeros((n_words, n_words + 1))
    for width in range(2, n_words + 1):
        for start in range(n_words - width + 1):
            end, least = start + width, np.inf
            for split in range(start + 1, end):
                least = min(least, inside[start, split] + inside[split, end])
            inside[start, end] = least + span_costs[start, end]
    outside = np.full((n_words, n_words + 1), np.inf)
    outside[0, n_words] = 0.0
    for width in range(n_words, 1, -1):
        for start in range(n_words - width + 1):
            end = start + width
            above = outside[start, end] + span_costs[start, end]
            for split in range(start + 1, end):
                outside[start, split] = min(outside[start, split], above + inside[split, end])
                outside[split, end] = min(outside[split, end], above + inside[start, split])
    return outside


@kernel
def _is_outranked(items: Items, index: int, rival: int, n_best: int) -> bool:
    """Whether `n_best` other items can do all that this one can, and score as well."""
    item = items[index]
    while rival != _END:
        other = items[rival]
        if (
            other["category"] == item["category"]
            and not other["marks"] & ~item["marks"]
            and (
                other["score"] > item["score"]
                or (other["score"] == item["score"] and rival < index)
            )
        ):
            n_best -= 1
            if n_best == 0:
                return True
        rival = other["next_rival"]
    return False


@kernel
def _expand(
    items: Items, n_made: int, index: int, before: int, after: int, tables: Tables
) -> tuple[int, int]:
    """Append what an item makes alone and with each neighbour. Also count the pairs tried."""
    steps, first_step, combines = tables.steps, tables.first_step, tables.combines
    left, right, n_tried = index, NO_CHILD, 0
    while True:
        first = items[left]
        row = first["category"]
        wanted = NO_CHILD if right == NO_CHILD else items[right]["category"]
        if wanted == NO_CHILD or combines[row, wanted >> 3] >> (wanted & 7) & 1:
            last = items[left if right == NO_CHILD else right]
            low, high = first_step[row], first_step[row + 1]
            while low < high:
                middle = (low + high) // 2
                low, high = (middle + 1, high) if steps[middle]["right"] < wanted else (low, middle)
            for position in range(low, first_step[row + 1]):
                step = steps[position]
                if step["right"] != wanted or n_made == len(items):
                    break
                right_marks = 0 if right == NO_CHILD else last["marks"]
                if first["marks"] & step["left_bans"] or right_marks & step["right_bans"]:
                    continue
                n_left, n_right = first["end"] - first["start"], last["end"] - last["start"]
                made = items[n_made]
                made["score"] = (
                    first["score"]
                    + (0.0 if right == NO_CHILD else last["score"])
                    - step["cost"]
                    - step["cost_per_left_word"] * n_left
                    - step["cost_per_uneven_word"] * abs(n_left - n_right)
                    - (step["cost_if_coordinated"] if first["marks"] & _COORDINATED else 0.0)
                )
                made["marks"] = (
                    step["marks"]
                    | first["marks"] & step["left_keeps"]
                    | right_marks & step["right_keeps"]
                )
                made["start"], made["end"] = first["start"], last["end"]
                made["category"], made["rule"] = step["category"], step["rule"]
                made["left"], made["right"] = left, right
                n_made += 1
        n_tried += 1
        if before != _END:
            left, right, before = before, index, items[before]["next_ending"]
        elif after != _END:
            left, right, after = index, after, items[after]["next_starting"]
        else:
            return n_made, n_tried


@kernel
def cover(items: Items, penalties: NDArray[np.float64], n_words: int) -> list[int]:
    """The best row of items that covers the words, each paying its category's penalty."""
    best = np.full((n_words + 1, n_words + 1), _END)
    values = np.full((n_words + 1, n_words + 1), -np.inf)
    for index in range(len(items)):
        item = items[index]
        value = item["score"] - penalties[item["category"]] * (
            2 if item["marks"] & _UNFINISHED else 1
        )
        if value > values[item["start"], item["end"]]:
            values[item["start"], item["end"]], best[item["start"], item["end"]] = value, index
    totals = np.full(n_words + 1, -np.inf)
    totals[n_words] = 0.0
    ends = np.zeros(n_words, np.int64)
    for start in range(n_words - 1, -1, -1):
        for end in range(start + 1, n_words + 1):
            if values[start, end] + totals[end] > totals[start]:
                totals[start], ends[start] = values[start, end] + totals[end], end
    row, start = [], 0
    while start < n_words:
        row.append(best[start, ends[start]])
        start = ends[start]
    return row


@kernel
def unfold(items: Items, root: int) -> NDArray[np.int64]:
    """An item's tree in postorder. Its rows hold categories, rules, starts and numbers of children."""
    stack, found = [root], [0 for _ in range(0)]
    while stack:
        found.append(stack.pop())
        for child in (items[found[-1]]["left"], items[found[-1]]["right"]):
            if child != NO_CHILD:
                stack.append(child)
    nodes = np.empty((4, len(found)), np.int64)
    for at in range(len(found)):
        item = items[found[-1 - at]]
        nodes[0, at], nodes[1, at], nodes[2, at] = item["category"], item["rule"], item["start"]
        nodes[3, at] = int(item["left"] != NO_CHILD) + int(item["right"] != NO_CHILD)
    return nodes
