"""Counting the work in a stream of steps."""

from dataclasses import dataclass

from .step import Step


@dataclass
class Tally:
    """The work so far."""

    entered: int = 0
    pruned: int = 0
    matches: int = 0
    largest: int = 0
    """The most paths that the stack or the queue has held."""
    queued: int = 0
    complete: bool = True

    def add(self, step: Step) -> None:
        if step.kind == "enter":
            self.entered += 1
            if self.queued:
                self.queued -= 1
            else:
                # With no queue there is a stack, of the path and each of its beginnings.
                self.largest = max(self.largest, len(step.path))
        elif step.kind == "prune":
            self.pruned += 1
        elif step.kind == "match":
            self.matches += 1
        elif step.kind == "enqueue":
            self.queued += 1
            self.largest = max(self.largest, self.queued)
        elif step.kind == "stop":
            self.complete = False
