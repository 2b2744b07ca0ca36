"""What only the card image has: updates, backups, the check of the saves partition, and Wi-Fi.

The game only reads these files, and asks through `requests.py`. Every change is made by root, in `prepare.py` and
`helper.py`. Those two always run from the factory copy, so a later release of the game must still suit them.
"""
