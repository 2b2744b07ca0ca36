"""The spoken phrases: rendered once to clips, and spoken by espeak-ng on the box where there is no clip."""
