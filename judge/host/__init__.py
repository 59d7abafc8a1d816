"""What any game by mail needs: seats, commands, settings, deadlines, press and votes."""
