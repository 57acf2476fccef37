// A request needs an action. One that has none is not understood, and spoils no other.
capability sing.
commit Action[on(request(From, Action)), to(From)].
!ask.
+!ask : .my_name(Me) <- .send(Me, request, _); .send(Me, request, do(3, sing)).
+!sing <- .print(la).

//> Communication error -- no_applicable: Found a goal for which there is no applicable plan: +!kqml_received(self,request,_1,mid1_0)
//> la
