"""What the box shows and says, as plain data: no words, no pixels and no functions."""
