// Initial beliefs keep their order, `+` puts a belief first and `+>` puts it last.
jar(fig). jar(plum).
!go.
+!go <- +jar(lime); +>jar(pear); +<jar(date); .findall(J, jar(J), L); .print(L).

//> [date,lime,fig,plum,pear]
