"""Languages, words, stems and vectors."""
