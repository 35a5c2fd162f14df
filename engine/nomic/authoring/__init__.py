"""Writing a rule without programming: templates, and trials."""
