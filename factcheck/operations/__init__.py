"""Running the desk: set-up, the server and its health."""
