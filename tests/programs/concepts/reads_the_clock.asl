concept late : .time(H, _, _) & H > 20.
//! a concept cannot depend on `.time`
