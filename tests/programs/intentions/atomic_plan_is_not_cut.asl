// An atomic plan runs to its end.
intention paid.
@[atomic] +!paid <- +paid; .print(receipt).
//> receipt
