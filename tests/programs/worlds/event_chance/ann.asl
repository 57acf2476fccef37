// It does nothing.
