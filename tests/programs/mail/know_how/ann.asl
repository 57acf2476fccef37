!go.
+!go <- .send(bo, tellHow, { @hum +!sing <- .print(hum) }); .wait(40); .send(bo, achieve, sing); .wait(40);
    .send(bo, untellHow, hum); .wait(40); .send(bo, achieve, sing); .wait(40);
    .send(bo, askHow, { +!knit(_) }, Plans); .length(Plans, N); .print(N);
    .send(bo, askHow, { +!knit(_) }); .wait(60); !knit(sock); .stopMAS.
