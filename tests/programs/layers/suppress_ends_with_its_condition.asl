// An intention is adopted once its layer may see the reason.
post. asleep.
suppress post[layer(intentions)] : asleep.
intention read : post.
+!read <- .print(read); +read.
!wake.
+!wake <- .wait(300); .print(awake); -asleep.
//> awake
//> read
