"""The rules of A Game of Thrones: The Board Game."""
