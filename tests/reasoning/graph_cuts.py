"""The judge's own reading of the rows over graphs: clauses against an assignment that breaks one.

With so few clues as a step cites, a solver would take minutes over their whole encodings.
"""

from itertools import permutations

import networkx as nx

from satpuzzle.rows.connected import CONNECTED
from satpuzzle.rows.loop import LOOP
from satpuzzle.rows.partition import PARTITION


def graph_of(nodes, edges, ends, true):
    graph = nx.Graph()
    graph.add_nodes_from(nodes)
    for edge, (one, other) in zip(edges, ends, strict=True):
        if edge in true and one in nodes and other in nodes:
            graph.add_edge(one, other, literal=edge)
    return graph


def second_loops(edges, parameters, true):
    """Against each loop that an assignment has beside another."""
    graph = graph_of(range(parameters[0]), edges, parameters[1:].reshape(-1, 2).tolist(), true)
    pieces = (graph.edges(nodes, "literal") for nodes in nx.connected_components(graph))
    parts = [[edge for *_, edge in piece] for piece in pieces if piece]
    return [
        [-other, *(-edge for edge in loop)]
        for loop, others in permutations(parts, 2)
        for other in others
    ]


def stray_pieces(literals, parameters, true):
    (count, most), ends = parameters[:2].tolist(), parameters[2:].reshape(-1, 2).tolist()
    nodes, edges = literals[:count], literals[count:]
    held = {node for node in range(count) if nodes[node] in true}
    if len(held) > most:
        return [[-nodes[node] for node in sorted(held)[: most + 1]]]
    pieces, cuts = list(nx.connected_components(graph_of(held, edges, ends, true))), []
    for piece in pieces:
        ways_out = [
            nodes[other] if edge in true else edge
            for edge, pair in zip(edges, ends, strict=True)
            for one, other in (pair, pair[::-1])
            if one in piece and other not in piece
        ]
        cuts += [[-nodes[one], -nodes[other], *ways_out] for one in piece for other in held - piece]
    return cuts


def wrong_regions(literals, parameters, true):
    count, width, is_unequal = parameters[:3].tolist()
    sizes, ends = (
        parameters[3 : 3 + width].tolist(),
        parameters[3 + width :].reshape(-1, 2).tolist(),
    )
    edges, has_size = literals[: len(ends)], literals[len(ends) :]
    graph, cuts, exactly, region = graph_of(range(count), edges, ends, true), [], {}, {}
    for piece in map(frozenset, nx.connected_components(graph)):
        shut = [e for e, (a, b) in zip(edges, ends, strict=True) if (a in piece) != (b in piece)]
        for node in piece:
            tree = [-graph.edges[pair]["literal"] for pair in nx.bfs_edges(graph, node)]
            region[node], exactly[piece] = piece, shut + tree
            for size, claim in zip(sizes, has_size[node * width :], strict=False):
                if len(piece) < size and claim in true:
                    cuts.append([-claim, *shut])
                if len(piece) > size and claim in true and not (is_unequal and size == sizes[-1]):
                    cuts.append([-claim, *tree[:size]])
    for edge, (one, other) in zip(edges, ends, strict=True):
        if region[one] == region[other] and edge not in true:
            path = nx.utils.pairwise(nx.shortest_path(graph, one, other))
            cuts.append([edge, *(-graph.edges[pair]["literal"] for pair in path)])
        elif is_unequal and region[one] != region[other] and len(region[one]) == len(region[other]):
            cuts.append(exactly[region[one]] + exactly[region[other]])
    return cuts


CUTTERS = {LOOP: second_loops, CONNECTED: stray_pieces, PARTITION: wrong_regions}


def cuts_against(table, row, true):
    *literals, premise = table.row(row).tolist()
    cuts = (
        CUTTERS[table.kind[row]](literals, table.parameters(row), true) if premise in true else []
    )
    return [[-premise, *cut] for cut in cuts]
