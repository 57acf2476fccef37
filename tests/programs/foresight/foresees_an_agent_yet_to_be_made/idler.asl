tired.
