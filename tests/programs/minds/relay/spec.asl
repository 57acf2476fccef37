mind temporal[accepts([baton]), sends([home]), does([stamp])].
temporal run : baton <- stamp & next(home).
