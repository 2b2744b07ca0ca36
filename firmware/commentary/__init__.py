"""What is worth cheering in a game, worked out from its history as plain data. The voice and the page both tell it."""
