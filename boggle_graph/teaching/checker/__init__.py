"""The checker of students' solvers."""
