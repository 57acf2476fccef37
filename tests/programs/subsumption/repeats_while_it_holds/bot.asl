behaviour knock.
