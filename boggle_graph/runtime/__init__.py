"""How long jobs run: time limits, progress, worker pools and compiled kernels."""
