"""The controller, which turns presses and commands into frames. Start at `controller.py`."""
