"""Street craps: no house, so every chip won comes from another member."""
