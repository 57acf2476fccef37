// A condition written as a step is a warning, and is tested.
hot. wet.
!go.
+!go <- hot & wet; .print(tea).
//> tea
//! this step is a condition
