"""The table's page. The box imports `link` and `wire`; the server runs in a process of its own."""
