"""Text and files into boards and words."""
