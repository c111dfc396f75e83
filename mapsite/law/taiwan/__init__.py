"""Taiwanese judgments."""
