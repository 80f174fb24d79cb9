"""What any table is made of: seats, bets, spots, events and refusals."""
