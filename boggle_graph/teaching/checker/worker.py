"""The process in which a student's Python file runs. `submissions.PythonFile` talks to it.

Each request and each reply is one line of JSON. The first request names the file to load, and each
later one has the arguments for a call. The worker never sees the seed, and does not judge the
answers.
"""

import json
import os
import sys
from contextlib import suppress
from inspect import isfunction
from itertools import permutations
from pathlib import Path
from runpy import run_path

from .functions import FunctionRunner
from .imports import ImportBan
from .trial import NoSolverError, Outcome

_OTHER = "classmate"  # The module name under which another graded file is examined.


def serve() -> None:
    # Move both pipes away from standard input and output, which the student's code may use.
    requests, replies = map(json.loads, os.fdopen(os.dup(0))), os.fdopen(os.dup(1), "w")
    for descriptor in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    (file, name, others, easy_case, right_answer), _ = next(requests)

    def reply(outcome: Outcome) -> None:
        print(json.dumps(vars(outcome)), file=replies, flush=True)

    def has_solver(other: str) -> bool:
        """Whether a function in the file is called `solver`, or solves an easy case."""
        names = run_path(other, run_name=_OTHER)
        for function in (f for f in names.values() if isfunction(f) and f.__module__ == _OTHER):
            for arguments in permutations(json.loads(easy_case)):
                with suppress(Exception):  # Most functions are not meant for these arguments.
                    if sorted(set(map(str.lower, function(*arguments)))) == right_answer:
                        return True
        return "solver" in names

    # Put the file's folder last on the path, so that a classmate's random.py or queue.py cannot
    # hide the standard module of that name.
    sys.path.append(str(Path(file).parent))
    sys.argv, sys.dont_write_bytecode = [file], True
    runner = FunctionRunner()
    with ImportBan(others, has_solver):
        try:
            reply(runner.load(Path(file).read_bytes(), file, name))
        except (NoSolverError, OSError) as error:
            reply(Outcome(returned=str(error)))
        for arguments, seconds in requests:
            reply(runner.solve(arguments, seconds))
