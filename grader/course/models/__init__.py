"""The tables. Every module here is loaded with the database."""
