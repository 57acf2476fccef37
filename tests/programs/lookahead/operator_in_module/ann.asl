{ include("m.inc", a) }
