"""One live fight: the engine, stopped wherever the table has a say."""
