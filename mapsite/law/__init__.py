"""What a text states; one subpackage per legal system."""
