behaviour answer : ringing.
