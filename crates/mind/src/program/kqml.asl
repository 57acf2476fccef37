// Every agent has these after its own plans. Mail comes here only if the agent has plans of its own for
// `kqml_received`, or if there is no default way to handle it.

@kqml::handle[atomic]
+!kqml_received(Sender, Performative, Namespace::Content, Id)
    : .kqml_understands(Performative, Namespace::Content)
   <- .kqml_handle(Sender, Performative, Namespace::Content, Id).

@kqml::complain
-!kqml_received(_, _, _::_, _)[error(Error), error_msg(Why)]
   <- .print("Communication error -- ", Error, ": ", Why).

// An `askOne` that the beliefs do not answer goes to the `+?` plans.
@kqml::ask_plans
+!kqml::answer(Asker, Namespace::Query, Id)
   <- ?Namespace::Query;
      .remove_source_annot(Namespace::Query, Namespace::Answer);
      .send(Asker, tell, Namespace::Answer, Id).

@kqml::refuse
-!kqml::answer(Asker, Namespace::Query, Id)
   <- .remove_source_annot(Namespace::Query, Namespace::Asked);
      .send(Asker, untell, Namespace::Asked, Id).
