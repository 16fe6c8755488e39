"""What is timed. Each function takes a database, a clock and options, and runs in a process of its own."""
