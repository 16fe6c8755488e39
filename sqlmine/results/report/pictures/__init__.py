"""The pictures, each as plain data for Plotly. The page draws them, and so does `Result.plot`."""
