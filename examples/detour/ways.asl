// The moves that the walker knows and the field allows: a name, a step and a cost.

way(s, 0, 1, 1).  way(sw, -1, 1, 1.4).  way(se, 1, 1, 1.4).
way(w, -1, 0, 1). way(e, 1, 0, 1).
way(n, 0, -1, 1). way(nw, -1, -1, 1.4). way(ne, 1, -1, 1.4).
way(idle, 0, 0, 1.9).
