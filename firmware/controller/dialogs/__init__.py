"""The runs of questions that the box asks, one subject to a file."""
