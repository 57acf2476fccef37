commit request(0, host, tea).
