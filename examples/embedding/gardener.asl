// Waters the plant whenever it is drier than this.
param least(4).

+moisture(Now) : least(Least) & Now < Least
   <- garden.litres(Now, Litres);
      water(Litres);
      .print("poured ", Litres, " litres").
