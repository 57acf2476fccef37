// It only watches.
