+at(_) <- drive.
