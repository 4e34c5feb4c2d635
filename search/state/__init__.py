"""The lookup structures that all searches of one snapshot share."""
