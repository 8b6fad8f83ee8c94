"""The browser game. Its interface is the `play` and `scores` commands, and its routes.

From the bottom up: `records` and `stores` keep scores; `puzzle` is a solved board; `games` are
the clocks and the words found; `host` joins them; `app` and `server` put that on the web.
"""
