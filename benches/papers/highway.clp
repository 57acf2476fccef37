; The concepts of examples/highway, for CLIPS. Each holds by logical support, so it goes when that does.
(deffacts lanes (lane a 0 12) (lane b 12 24) (lane c 24 36))

(defrule car (logical (track ?car ?)) => (assert (car ?car)))
(defrule in_lane (logical (track ?car ?x) (lane ?lane ?left&:(<= ?left ?x) ?right&:(< ?x ?right))) => (assert (in_lane ?car ?lane)))
(defrule left_of (logical (lane ?lane ?line ?) (lane ?other ? ?line)) => (assert (adjacent ?lane ?other) (adjacent ?other ?lane)))

(defrule ahead (logical (span me ? ?front) (span ?car ?back&:(> ?back ?front) ?))
   => (assert (ahead_of ?car me) (distance_ahead ?car me (- ?back ?front))))
(defrule behind (logical (span me ?back ?) (span ?car ? ?front&:(> ?back ?front))) => (assert (ahead_of me ?car)))
(defrule overlaps (logical (span me ?back ?front) (span ?car&~me ?b&:(<= ?b ?front) ?f&:(<= ?back ?f))) => (assert (overlaps me ?car)))

(defrule faster (logical (speed me ?own) (speed ?car ?speed&:(> ?own (+ ?speed 5)))) => (assert (faster_than me ?car)))
(defrule slower (logical (speed me ?own) (speed ?car ?speed&:(> ?speed (+ ?own 5)))) => (assert (faster_than ?car me)))

(defrule same (logical (in_lane me ?lane) (in_lane ?car&~me ?lane)) => (assert (in_same_lane me ?car)))
(defrule different (logical (in_lane me ?lane) (car ?car) (not (in_lane ?car ?lane))) => (assert (in_different_lane me ?car)))
(defrule next (logical (in_lane me ?lane) (adjacent ?lane ?next) (in_lane ?car ?next)) => (assert (in_next_lane me ?car)))
(defrule alongside (logical (overlaps me ?car) (in_next_lane me ?car)) => (assert (overlaps_and_adjacent me ?car)))
(defrule catching_up (logical (in_next_lane me ?car) (faster_than ?car me) (ahead_of me ?car)) => (assert (coming_from_behind ?car me)))
(defrule closing_in (logical (in_next_lane me ?car) (faster_than me ?car) (ahead_of ?car me)) => (assert (coming_from_behind me ?car)))

(defrule near
   (logical (speed me ?own) (speed ?car ?speed)
            (distance_ahead ?car me ?gap&:(< ?gap 300)&:(< (- ?gap 40 (* 3 (max 0 (- ?own ?speed)))) 25)))
   => (assert (near ?car (if (< (- ?gap 40 (* 3 (max 0 (- ?own ?speed)))) 0) then none else little))))
(defrule near_behind (logical (span me ?back ?) (span ?car ? ?front&:(< (- ?back 25) ?front ?back))) => (assert (near_behind ?car)))
(defrule tailing (logical (in_same_lane me ?car) (distance_ahead ?car me ?gap&:(< ?gap 200))) => (assert (tailing)))
(defrule too_close (logical (near ?car none) (in_same_lane me ?car)) => (assert (too_close)))
(defrule held_up (logical (near ?car ?) (in_same_lane me ?car) (speed me ?own) (speed ?car ?speed&:(> (+ ?own 2) ?speed))) => (assert (held_up)))
(defrule clear_for
   (logical (lane ?lane ? ?)
            (not (and (overlaps_and_adjacent me ?a) (in_lane ?a ?lane)))
            (not (and (coming_from_behind ?b me) (in_lane ?b ?lane)))
            (not (and (coming_from_behind me ?c) (in_lane ?c ?lane)))
            (not (and (near ?d ?) (in_lane ?d ?lane)))
            (not (and (near_behind ?e) (in_lane ?e ?lane))))
   => (assert (clear_for ?lane me)))

(defrule moving (logical (speed me ?)) => (assert (moving)))
(defrule crowded (logical (tailing)) => (assert (crowded)))
