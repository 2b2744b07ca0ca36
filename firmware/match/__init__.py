"""The game in play: its history, the commands that change it, what may be done now, and set-up's questions."""
