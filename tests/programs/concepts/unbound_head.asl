concept safe(X) : not danger(X).
//! nothing gives `X` a value
