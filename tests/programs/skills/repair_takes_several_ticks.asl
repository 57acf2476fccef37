// A repair may take several ticks, and ends when the requirement holds.
mind skills[nominate([enter])].
skill enter[objective(inside)] : open <- walk_in.
skill force[objective(open)] <- shove.
+!shove : shoved <- .print("let in"); +open.
+!shove <- .print(shove); +shoved.
+!walk_in <- .print(inside); +inside.
//> shove
//> let in
//> inside
