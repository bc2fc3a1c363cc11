"""From a rules file to guarded moves, which proofs, arrays and heap kernels read."""
