"""Reading boards and word lists from text and files."""
