"""Files of terms, as bytes. Each format's library is imported only when it is used."""
