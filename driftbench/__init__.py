"""DriftBench: does a patch that passes the tests still honour the API contract?"""
