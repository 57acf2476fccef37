mind temporal[accepts([wound]), sends([chime])].
temporal strike : start <- chime.
temporal thank : wound <- thanks.
+thanks <- .now(T); .print(T, " thanks").
