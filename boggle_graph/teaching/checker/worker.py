"""The process in which a student's Python file runs. `submissions.PythonFile` talks to it.

Each request and each reply is one line of JSON. The first request names the file to load, and each
later one is a case. The worker never sees the seed, and does not judge the answers.
"""

import json
import os
import sys
from pathlib import Path

from .case import Case, Rules
from .functions import load
from .imports import ImportBan
from .trial import NoSolverError, Outcome


def serve() -> None:
    # Move both pipes away from standard input and output, which the student's code may use.
    requests, replies = map(json.loads, os.fdopen(os.dup(0))), os.fdopen(os.dup(1), "w")
    for descriptor in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)

    def reply(outcome: Outcome) -> None:
        print(json.dumps(vars(outcome)), file=replies, flush=True)

    file, name, others, probe, seconds = next(requests)
    # Put the file's folder last on the path, so that a classmate's random.py or queue.py cannot
    # hide the standard module of that name.
    sys.path.append(str(Path(file).parent))
    sys.argv, sys.dont_write_bytecode = [file], True
    try:
        runner = load(
            Path(file).read_bytes(), file, name, seconds, ban=ImportBan(others, _case(*probe))
        )
    except (NoSolverError, OSError) as error:
        return reply(Outcome(returned=str(error)))
    if isinstance(runner, Outcome):
        return reply(runner)
    reply(Outcome())
    for case, swapped, seconds in requests:
        reply(runner.run(_case(*case), seconds, swapped=swapped))


def _case(rows: list[str], words: list[str], upper: bool) -> Case:
    return Case(tuple(rows), tuple(words), Rules(upper=upper))
