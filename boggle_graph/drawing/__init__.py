"""Pictures of boards, matches, tries and puzzles, drawn with matplotlib.

A picture of a board is made in three steps. `views.Views` chooses what to show of the graph.
`board.BoardPicture` draws its tiles, and paths or colours are added to that. Then `frame.frame`
fits the axes around all of it, with room for a legend or a colour bar, and a note.
"""
