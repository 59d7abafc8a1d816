"""Reading a message, composing one, and the transports."""
