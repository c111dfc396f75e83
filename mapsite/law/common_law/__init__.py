"""Judgments in English."""
