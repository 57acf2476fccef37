// An eager behaviour may follow another in the same tick.
hungry.
behaviour eat : hungry <- -hungry; +crumbs.
behaviour wipe[eager] : crumbs <- -crumbs; .now(T); .print("wiped in ", T).
//> wiped in 0
