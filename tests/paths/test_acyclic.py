from itertools import compress, product

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import satpuzzle as sp
from tests.support import ROUTES


class Forest(sp.GridBoard):
    """Choose edges, given as rows of two nodes, that hold no loop."""

    ends = sp.Cells({}, range(5))

    def encode(self, model):
        chosen = model.flags((len(self.ends), 1))
        model.rule("loop").acyclic(chosen[:, 0], self.ends)


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=1, max_size=6))
def test_any_multigraph_has_just_its_forests(ends):
    forests = set()
    for chosen in product((False, True), repeat=len(ends)):
        graph = nx.MultiGraph([("a", "b"), *compress(ends, chosen)])
        if nx.is_forest(graph):
            forests.add(chosen)
    board = Forest(ends)
    for route in ROUTES:
        assert {tuple(s.grid[:, 0] == 1) for s in sp.solutions(board, **route)} == forests


@pytest.mark.parametrize("ends", [[[0, 1]], [[0, 1], [1, -1]]])
def test_ends_that_do_not_match_the_edges_are_refused(ends):
    model = sp.Model()
    with pytest.raises(ValueError, match="two node numbers"):
        model.rule("loop").acyclic(model.helpers(2), np.array(ends))
