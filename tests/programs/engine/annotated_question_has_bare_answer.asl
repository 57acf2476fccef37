// The answer to a question with annotations has only its source.
cup(2)[size(3), chipped].
!go.
+!go <- .send(self, askOne, cup(_)[size(_)], Answer); .print(Answer).
//> cup(2)[source(annotated_question_has_bare_answer)]
