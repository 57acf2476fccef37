!go.
+!go <- +wool(3); .add_plan({ +!shear : wool(W) <- -+wool(W - 1); .print(W) }); .clone("polly");
    .send(polly, achieve, shear); .wait(100); .send(polly, achieve, shear); .wait(100); !shear; .stopMAS.
