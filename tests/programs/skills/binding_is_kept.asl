// `Door` is not in the head. The one chosen is kept, though the other comes to be worth more, until it is shut.
open(left). open(right). worth(left, 20). worth(right, 10). steps(0).
skill leave[objective(steps(4)), value(Worth)] : open(Door) & worth(Door, Worth) <- approach(Door).
+!approach(Door) : steps(Steps) <- .print(Door); -+steps(Steps + 1).
+steps(1) <- -worth(right, _); +worth(right, 90).
+steps(3) <- -open(left).
//> left
//> left
//> left
//> right
