"""The readers of LexML and Akoma Ntoso."""
