"""Better refusals for text that is no bet here: what the member may have meant, and where it can be done."""
