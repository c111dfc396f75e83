"""Judgments of mainland China."""
