"""Brings a running game in from the documents and sheets that a group already keeps."""
