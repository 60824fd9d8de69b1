"""Files with which others can confirm a verdict, trusting neither the presolve nor the solver."""

import os
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from satpuzzle.compiler.compiled import CNF
from satpuzzle.compiler.subjects import Subject
from satpuzzle.core import PuzzleError, write_atomically
from satpuzzle.driver.query import Query
from satpuzzle.driver.search import Search
from satpuzzle.formats.dimacs import literal_line, preamble
from satpuzzle.model import Solution
from satpuzzle.rows.literals import TRUE, Assignment, from_dimacs
from satpuzzle.sat.oracle import Oracle

RULES, CLAIM, PROOF = "rules.cnf", "claim.cnf", "proof.drat"
MODELS = "solution-1.txt", "solution-2.txt"


def certified(board: Subject, query: Query, folder: str | os.PathLike[str]) -> Iterator[Solution]:
    """Up to two solutions. Once they end, the folder holds the evidence that this is so.

    The presolve may find the solutions, but the proof is the SAT solver's, on the whole CNF.
    """
    if not query.solver_can.proves:
        reason = f"{query.solver} writes no proofs that can be checked"
        raise PuzzleError(f"{reason}: use cadical or glucose for a certificate")
    Path(folder).mkdir(parents=True, exist_ok=True)
    for name in PROOF, CLAIM, RULES, *MODELS:
        Path(folder, name).unlink(missing_ok=True)  # an earlier board's must not pass for ours
    model, found = query.model(board), []
    # Before the search, so that a rule with no clauses is refused at once.
    cnf = CNF(model, model.solution, query.stats.cardinality, query.budget)
    for values in Search(model.table(), query).assignments(2):
        found.append(values.copy())
        yield model.solution(values)
    query.stats.cardinality_rows += cnf.encoding.rows
    query.stats.fallback_rows += cnf.encoding.fallback_rows
    answers = [_answer(cnf, values) for values in found]
    files = {RULES: cnf.to_dimacs(objective=False)}
    files.update(zip(MODELS, _models(cnf, answers, query), strict=False))
    if len(found) < 2:
        blocking = [[-literal for literal in answer] for answer in answers]
        files[CLAIM] = _extended(files[RULES], cnf, blocking)
        files[PROOF] = _proof(cnf, blocking, query)
    for name, text in files.items():
        write_atomically(Path(folder, name), text)


def _answer(cnf: CNF[Solution], values: Assignment) -> list[int]:
    variables = np.array(cnf.answer_variables, np.int64)
    literals: list[int] = (variables * values[variables + TRUE]).tolist()
    return literals


def _models(cnf: CNF[Solution], answers: list[list[int]], query: Query) -> Iterator[str]:
    """Each answer with values for the helpers too, as a SAT solver prints a model."""
    flat, variables = cnf.flat, np.arange(1, cnf.flat.variables + 1)
    if not answers:
        return
    with Oracle(flat.variables + TRUE, query.solver, query.budget, query.stats) as oracle:
        oracle.add(flat._replace(literals=from_dimacs(flat.literals)))
        for answer in answers:
            values = oracle.solve(from_dimacs(answer).tolist())
            if values is None:
                raise AssertionError("the CNF rejects a solution that the presolve found")
            yield "s SATISFIABLE\nv " + literal_line(
                (variables * values[variables + TRUE]).tolist()
            )


def _extended(dimacs: str, cnf: CNF[Solution], more: list[list[int]]) -> str:
    variables, clauses = cnf.flat.variables, len(cnf.flat.sizes)
    comments, _, body = dimacs.rpartition(preamble(variables, clauses, None))
    head = preamble(variables, clauses + len(more), None, comments)
    return head + body + "".join(map(literal_line, more))


def _proof(cnf: CNF[Solution], blocking: list[list[int]], query: Query) -> str:
    with Oracle(TRUE, query.solver, query.budget, query.stats, proof=True) as oracle:
        oracle.add(cnf.flat)
        oracle.add(blocking)
        if oracle.solve() is not None:
            raise AssertionError("the CNF has a solution that the presolve missed")
        # A solver may leave out the empty clause, or write on after it.
        lines = [*map(str.strip, oracle.proof()), "0"]
    return "\n".join(lines[: lines.index("0") + 1]) + "\n"
