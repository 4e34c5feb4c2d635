CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE sources (
    name TEXT PRIMARY KEY,
    path BLOB NOT NULL,
    relative_path BLOB NOT NULL,
    columns TEXT NOT NULL DEFAULT '{}',
    read_with TEXT NOT NULL DEFAULT ''
);
CREATE TABLE files (
    source TEXT NOT NULL REFERENCES sources ON DELETE CASCADE,
    name TEXT NOT NULL,
    signature TEXT NOT NULL,
    problems TEXT,
    PRIMARY KEY (source, name)
);
CREATE TABLE documents (
    row INTEGER PRIMARY KEY,
    source TEXT NOT NULL REFERENCES sources ON DELETE CASCADE,
    id TEXT NOT NULL,
    file TEXT NOT NULL,
    position INTEGER NOT NULL,
    digest TEXT NOT NULL,
    size INTEGER NOT NULL,
    UNIQUE (source, id)
);
CREATE INDEX documents_by_file ON documents (source, file, position);
CREATE TABLE contents (
    row INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
    title TEXT NOT NULL,
    fields TEXT NOT NULL,
    struck TEXT NOT NULL,
    text TEXT NOT NULL
);
CREATE TABLE removals (
    source TEXT NOT NULL REFERENCES sources ON DELETE CASCADE,
    id TEXT NOT NULL,
    PRIMARY KEY (source, id)
);
CREATE TABLE revocations (
    source TEXT NOT NULL REFERENCES sources ON DELETE CASCADE,
    id TEXT NOT NULL,
    anchor TEXT NOT NULL,
    note TEXT NOT NULL,
    PRIMARY KEY (source, id, anchor)
);
CREATE TABLE decisions (
    row INTEGER PRIMARY KEY,
    batch INTEGER NOT NULL,
    term TEXT NOT NULL,
    status TEXT CHECK (status IN ('accepted', 'rejected')),
    author TEXT NOT NULL,
    time TEXT NOT NULL,
    is_imported INTEGER NOT NULL DEFAULT 0,
    undone INTEGER NOT NULL DEFAULT 0,
    undone_by TEXT NOT NULL DEFAULT '',
    undone_time TEXT NOT NULL DEFAULT ''
);
CREATE TABLE accounts (
    name TEXT PRIMARY KEY,
    password TEXT NOT NULL,
    stamp TEXT NOT NULL UNIQUE,
    created TEXT NOT NULL
);
CREATE TABLE tokens (
    id TEXT PRIMARY KEY,
    account TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    digest TEXT NOT NULL UNIQUE,
    label TEXT NOT NULL,
    created TEXT NOT NULL
);
CREATE TABLE secrets (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE links (
    term TEXT NOT NULL,
    relation TEXT NOT NULL CHECK (relation IN ('synonym', 'broader')),
    other TEXT NOT NULL,
    batch INTEGER NOT NULL,
    UNIQUE (term, relation, other)
);
