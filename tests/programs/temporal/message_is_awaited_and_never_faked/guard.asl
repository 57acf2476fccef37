mind temporal[accepts([relieved])].
temporal duty : start <- unless(watching, relieved) & sometime(relieved).
+watching <- .now(T); .print(T, " watching").
+relieved <- .now(T); .print(T, " relieved").
