// String built-ins: write a log line, take it apart again, and tidy its fields.
split(Text, Mark, [Field|Fields])
   :- .substring(Mark, Text, At) & .substring(Field, Text, 0, At)
    & .substring(Rest, Text, At + 1) & split(Rest, Mark, Fields).
split(Text, _, [Text]).

!read(40000, 0).

+!read(0, Sum) <- .print("checksum ", Sum); .stopMAS.
+!read(N, Sum)
   <- .concat("User_", N mod 97, ";GET;/shop/Item-", N, ".html;", N mod 500, Line);
      ?split(Line, ";", [User, _, Path, Bytes]);
      .upper_case(User, Name);
      .lower_case(Path, Lower);
      .replace(Lower, "[0-9]+", "N", Page);
      .term2string(Size, Bytes);
      .concat(Name, " saw ", Page, Entry);
      if (.substring("_7", Entry)) { Bonus = 1 } else { Bonus = 0 };
      !read(N - 1, Sum + .length(Entry) + Size + Bonus).
