"""From rules to a judge: stress, emit, tests and bundle."""
