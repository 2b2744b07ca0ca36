"""The page for phones and TVs. The box uses `link.Link`, which runs `server` in a process of its own."""
