"""Catalogue, stock and reviews for a small bookshop."""
