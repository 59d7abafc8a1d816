"""Mail coming from a mailbox, and going to a transport."""
