"""Car parks, the stays that their barriers record, and what each stay costs."""
