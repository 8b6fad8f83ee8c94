"""Pictures of boards, matches, tries and puzzles, drawn with matplotlib."""
