"""Text and files into boards and words. Every guess about their form is made here."""
