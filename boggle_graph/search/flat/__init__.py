"""The search over arrays: the kernels, what they read, and what they give."""
