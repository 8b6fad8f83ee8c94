"""The process in which a student's Python file runs. `processes.FileRunner` is its other end.

Each request and each reply is one line of JSON. The first reply says how loading the file went.
"""

import json
import os
import sys
from dataclasses import asdict
from pathlib import Path

from .case import Case, Rules
from .functions import load
from .trial import NoSolverError, Outcome


def serve(file: str, name: str, load_seconds: str) -> None:
    # The student's code gets neither pipe, whatever it reads or writes.
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    for descriptor in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)

    def reply(outcome: Outcome) -> None:
        print(json.dumps(asdict(outcome)), file=replies, flush=True)

    # Last on the path, so that a classmate's random.py or queue.py hides nothing.
    sys.path.append(str(Path(file).parent))
    sys.argv, sys.dont_write_bytecode = [file], True
    try:
        runner = load(Path(file).read_bytes(), file, name, float(load_seconds))
    except NoSolverError as error:
        return reply(Outcome(returned=str(error)))
    if isinstance(runner, Outcome):
        return reply(runner)
    reply(Outcome())
    for line in requests:
        rows, words, upper, seconds, swapped = json.loads(line)
        case = Case(tuple(rows), tuple(words), Rules(upper=upper))
        reply(runner.run(case, seconds, swapped=swapped))
