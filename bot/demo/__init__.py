"""A local stand-in for Teams, and the page that `pickaxe demo` shows it on."""
