"""The browser game. Its interface is the `play` and `scores` commands, and its routes.

`records` and `stores` keep the scores. `solved_board` judges words, and `games` has one player's
clock and words. `host` runs the games of many players. `censor` and `names` keep offensive words
off the screen. `app` has the routes, `explore` has the form for a student's own board, and `server`
serves them.
"""
