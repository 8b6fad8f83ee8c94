"""A page on which a student writes a solver, and has it checked in the browser."""
