"""What browsers are served: the record, the privacy and terms pages, and the health check."""
