behaviour hush : alarm.
behaviour drill.
