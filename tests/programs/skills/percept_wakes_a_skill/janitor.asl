concept slippery[reward(-1)] : wet.
skill keep_dry[start(wet), objective(not wet)] <- mop.
