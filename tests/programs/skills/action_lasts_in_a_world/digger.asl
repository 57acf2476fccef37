skill dig[objective(depth(2))] <- shovel.
