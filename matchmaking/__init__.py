"""Getting a game: club nights, challenges and open invitations."""
