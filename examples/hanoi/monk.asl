param disks(3).

// Three moves at each of four levels for three disks, and of eight for four.
mind lookahead(Beam) : disks(N) & .findall(3, .range(_, 1, 2 ** (N - 1)), Beam).

// The only heuristic: a disk in its final place is worth its size.
concept placed(Disk)[reward(Disk)] : on(Disk, c) & not (on(Larger, Peg) & Larger > Disk & Peg \== c).

operator move(Disk, To) : on(Disk, From) & is_free(Disk, From) & other(From, To) & is_free(Disk, To)
    <- -on(Disk, From); +on(Disk, To).
operator rest[value(1)] : placed(1).

is_free(Disk, Peg) :- not (on(Smaller, Peg) & Smaller < Disk).
other(a, b). other(a, c). other(b, a). other(b, c). other(c, a). other(c, b).
