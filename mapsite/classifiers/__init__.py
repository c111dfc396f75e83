"""Estimates of charges, articles, sentences and treatments: one scikit-learn estimator to a method."""
