"""Scores a change to a repository: what does it break that was whole at the base?"""
