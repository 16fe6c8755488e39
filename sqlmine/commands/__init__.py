"""One module for each command: it builds the result as a view, and leaves delivering it to sqlmine.api."""
