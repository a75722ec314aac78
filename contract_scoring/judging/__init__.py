"""The pure judgement of one exchange against one contract."""
