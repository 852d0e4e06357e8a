"""The audit of a list, group by group; what of it can be published; and remedies."""
