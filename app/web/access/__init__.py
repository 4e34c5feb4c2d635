"""Who may ask for what: hosts, accounts and forms."""
