"""Help that needs no network: a few lines for each screen, and one glossary."""
