"""From a finished result to a stored table, a file or the screen."""
