"""What the shell's commands do, where no password is asked."""
