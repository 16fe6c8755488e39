"""The commands. Each builds its result as a view, and leaves the rest to sqlmine.delivery."""
