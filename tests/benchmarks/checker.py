"""The checker of solvers: python -m tests.benchmarks.checker [mutants] [names] [times]

mutants  Every small edit of three right solvers is compared with an oracle on random cases. Each
         that this finds wrong must be failed.
names    Each solver with a known mistake must get that name, under each of several courses' rules.
times    One solver in Python, one in Java, and a class of 30.
"""

import ast
import copy
import random
import subprocess
import sys
import tempfile
from collections import Counter
from functools import cache
from pathlib import Path
from string import ascii_lowercase

import boggle_graph as bg
from boggle_graph.teaching.checker.case import Case
from boggle_graph.teaching.checker.functions import FunctionRunner

from ..cli.test_check import JAVA, starter
from ..teaching.solvers import (
    MISTAKEN,
    QUEUE,
    RECURSIVE,
    WORD_BY_WORD,
    edited,
    for_course,
    solver_from,
)
from .common import timed

RIGHT = {"recursive": RECURSIVE, "word by word": WORD_BY_WORD, "queue": QUEUE}
RANDOM_CASES = 3000
# The least length, whether q is qu, and whether short words are dropped before the search.
COURSES = [
    (3, False, True),
    (4, True, True),
    (3, True, False),
    (4, False, False),
    (1, False, False),
]
SHORT = "one-letter words", "short words"
COMPARISONS = [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq]
OPPOSITES = {ast.In: ast.NotIn, ast.Add: ast.Sub, ast.And: ast.Or}
OPPOSITES |= {b: a for a, b in OPPOSITES.items()}
CONFUSED = "r c,rows cols,dr dc,y x,dy dx,height width,i j,di dj,any all,max min,words prefixes"
PARTNERS = {a: b for pair in CONFUSED.split(",") for a, b in (pair.split(), pair.split()[::-1])}


def variants(node):
    """What a slip could have made of one node of a syntax tree."""

    def changed(**fields):
        return type(node)(**{**dict(ast.iter_fields(node)), **fields})

    if type(node) in OPPOSITES:
        yield OPPOSITES[type(node)]()
    if type(node) in COMPARISONS:
        yield from (kind() for kind in COMPARISONS if kind is not type(node))
    match node:
        case ast.Constant(value=bool(value)):
            yield changed(value=not value)
        case ast.Constant(value=int(value)):
            yield from (changed(value=value + step) for step in (-1, 1))
        case ast.Name(id=name, ctx=ast.Load()) if name in PARTNERS:
            yield changed(id=PARTNERS[name])
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.BoolOp(values=values):
            yield from values
        case ast.Call(func=ast.Name(id="len")):
            yield from (ast.BinOp(node, op, ast.Constant(1)) for op in (ast.Add(), ast.Sub()))
            yield ast.Call(ast.Name("min", ast.Load()), [node, ast.Constant(8)], [])
        case ast.Expr() | ast.Assign() | ast.AugAssign() | ast.If() | ast.Return():
            yield ast.Pass()
        case ast.For(body=body):
            yield changed(body=[*body, ast.Break()])


def mutants(source):
    tree, sources = ast.parse(source), set()
    for parent in ast.walk(tree):
        for name, value in ast.iter_fields(parent):
            for at, child in enumerate(value) if isinstance(value, list) else [(None, value)]:
                for variant in variants(child) if isinstance(child, ast.AST) else ():
                    new = variant if at is None else [*value[:at], variant, *value[at + 1 :]]
                    setattr(parent, name, new)
                    sources.add(ast.unparse(ast.fix_missing_locations(copy.deepcopy(tree))))
                    setattr(parent, name, value)
    return sorted(sources - {ast.unparse(tree)})


@cache
def random_case(seed):
    """A case that owes nothing to the checker's own, with the package's answer."""
    rng = random.Random(seed)
    height, width = (rng.randint(1, rng.choice([3, 4, 6, 14])) for _ in "hw")
    letters = rng.sample(ascii_lowercase, rng.randint(min(26, 2 + height * width // 4), 26))
    rows = tuple("".join(rng.choices(letters, k=width)) for _ in range(height))
    G, words = bg.board_graph([list(row) for row in rows]), []
    for _ in range(rng.randint(0, 25)):
        path, may_return = [rng.choice(list(G))], rng.random() < 0.3
        for _ in range(rng.randint(0, rng.choice([3, 6, 12]))):
            if free := [cell for cell in G[path[-1]] if may_return or cell not in path]:
                path.append(rng.choice(free))
        word = "".join(rows[row][col] for row, col in path)
        words += [word, rng.choice([word[:-1] or word, word + rng.choice(letters)])]
    words = tuple(dict.fromkeys(words))
    return Case(rows, words), bg.find_words(G, words) if words else []


def is_wrong(solver):
    runner = FunctionRunner(solver)
    for case, expected in map(random_case, range(RANDOM_CASES)):
        answer = runner.run(case, 1).answer
        if answer is None or sorted(answer) != expected:
            return True
    return False


def try_mutants():
    for name, source in RIGHT.items():
        counts = Counter()
        for mutant in mutants(source):
            solver = solver_from(mutant)
            verdicts = is_wrong(solver), bg.check_solver(solver, timeout=1).passed
            counts[verdicts] += 1
            if verdicts[0] == verdicts[1]:
                print(f"{'WRONGLY PASSED' if verdicts[1] else 'Failed by the checker alone'}:")
                print(mutant, flush=True)
        print(
            f"{name}: {counts.total()} mutants; {counts[True, False] + counts[True, True]} found "
            f"wrong, of which {counts[True, True]} passed; {counts[False, False]} more failed",
            flush=True,
        )


def try_names():
    for seed, (min_length, qu, skips_short_words) in enumerate(COURSES):
        print(f"{min_length=}, {qu=}, {skips_short_words=}, {seed=}")
        counts = Counter()
        for mistake, ways in MISTAKEN.items():
            if (min_length > 2 and mistake in SHORT) or (qu and mistake == "q read as qu"):
                continue  # By these rules it is no mistake.
            for number, way in enumerate(ways):
                solver = for_course(way, min_length, qu, skips_short_words)
                report = bg.check_solver(solver, min_length=min_length, qu=qu, seed=seed)
                if not report and "Also:" in report.diagnosis:
                    result = "TWO NAMES"
                else:
                    results = {None: "PASSED", "unknown": "not named", mistake: "as expected"}
                    result = results.get(report.mistake, "ANOTHER NAME")
                counts[result] += 1
                if result != "as expected":
                    print(f"  {mistake} {number}: {result}. {report.diagnosis}", flush=True)
        print(f"  {dict(counts)}", flush=True)


def take_times():
    with tempfile.TemporaryDirectory() as folder:

        def check(label, *arguments):
            command = [sys.executable, "-m", "boggle_graph", "check", *arguments]
            seconds, done = timed(lambda: subprocess.run(command, capture_output=True, text=True))
            print(f"{label}: {seconds:.1f} s. {done.stdout.splitlines()[-1]}", flush=True)

        wrong = [edited(*ways[0]) for ways in MISTAKEN.values()][:15]
        for number, source in enumerate([*RIGHT.values()] * 5 + wrong):
            Path(folder, f"{number}.py").write_text(source)
        Path(folder, "Solver.java").write_text(starter("java", "return List.of();", JAVA))
        subprocess.run(["javac", "Solver.java"], cwd=folder, check=True)
        check("Python", f"{folder}/0.py")
        check("Java", "--run", f"java -cp {folder} Solver")
        check("30 submissions, half of them wrong", folder)


if __name__ == "__main__":
    parts = {"mutants": try_mutants, "names": try_names, "times": take_times}
    for part in sys.argv[1:] or parts:
        parts[part]()
