"""Rebuilds a game from its export, to see whether all that the export says follows from its sealed moves.

An export must go on passing under later releases, so this checks stored facts against each other. It never
asks how today's rules would decide a move, and a sentence that reads otherwise today is only pointed out.
"""
