commit wave[on(tell(_, hello))].

//! is not a message
