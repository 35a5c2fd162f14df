"""Views in, Adaptive Card JSON out."""
