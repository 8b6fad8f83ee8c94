"""The search over arrays: the kernels, their input and their output."""
