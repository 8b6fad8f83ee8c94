"""Support for long jobs: time limits, progress bars, worker pools and compiled kernels."""
