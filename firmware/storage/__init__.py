"""The save: two copies of the game and two of the past games, in which every line has a checksum."""
