"""Conversations between customers and the shop's assistant."""
