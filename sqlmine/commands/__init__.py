"""The commands. Each takes options, deals them out as specs, and builds its result as a step."""
