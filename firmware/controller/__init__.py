"""The flow at the table: what the box asks and what a press means. It gives scenes, and time is an argument."""
