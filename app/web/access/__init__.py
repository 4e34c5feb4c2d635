"""Access control: allowed hosts, authentication and CSRF protection."""
