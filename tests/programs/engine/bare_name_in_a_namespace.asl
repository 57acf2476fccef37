// A belief with a namespace and no arguments is found, counted and deleted like any other.
n::open. n::~shut.
!go.
+!go : n::open & n::~shut
   <- +n::open[source(bob)];
      .print(.count(n::open[source(_)]));
      .wait(n::open);
      -n::~shut;
      .print(.count(n::~shut)).
//> 2
//> 0
