"""Steps, the runner that executes them, and an adapter for each engine."""
