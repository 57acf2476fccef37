behaviour enter.
behaviour leave.
