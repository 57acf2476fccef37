gloomy :- .will(rain(_)).
!dress.
+!dress : gloomy
   <- .print(umbrella);
      if (.will(rain(Depth), 9)) { .print(Depth, " mm") };
      if (not .will(rain(_), 2)) { .print("not yet") };
      if (not .will(snow)) { .print("no snow") }.
+!dress <- .print(hat).
