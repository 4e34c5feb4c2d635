CREATE TABLE sign_outs (sign_in TEXT PRIMARY KEY, until REAL NOT NULL);
