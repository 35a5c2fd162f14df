"""Typed commands and clicks in, engine commands and cards out."""
