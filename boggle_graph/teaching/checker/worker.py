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
from .trial import NoSolverError, Outcome


def serve() -> None:
    # Move both pipes away from standard input and output, which the student's code may use.
    requests, replies = map(json.loads, os.fdopen(os.dup(0))), os.fdopen(os.dup(1), "w")
    for descriptor in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)

    def reply(outcome: Outcome) -> None:
        print(json.dumps(vars(outcome)), file=replies, flush=True)

    file, name, others, seconds = next(requests)
    # The file's folder comes last, so that a classmate's random.py or queue.py hides nothing.
    sys.path.append(str(Path(file).parent))
    sys.argv, sys.dont_write_bytecode = [file], True
    try:
        runner = load(Path(file).read_bytes(), file, name, seconds, others=others)
    except (NoSolverError, OSError) as error:
        return reply(Outcome(returned=str(error)))
    if isinstance(runner, Outcome):
        return reply(runner)
    reply(Outcome())
    for rows, words, upper, swapped, seconds in requests:
        case = Case(tuple(rows), tuple(words), Rules(upper=upper))
        reply(runner.run(case, seconds, swapped=swapped))
