// A subskill that was finished needs its start when it is called for again.
mind skills[nominate([meal])].
match.
skill meal[objective(cooked)] <- fire; cook.
skill fire[start(match), objective(burning)] <- strike.
+!strike <- .print(strike); -match; +burning.
+!cook <- .print(rain); -burning.
//> strike
//> rain
