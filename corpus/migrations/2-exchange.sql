-- Each import is a batch, also one with no decisions.
CREATE TABLE imports (
    batch INTEGER PRIMARY KEY,
    file TEXT NOT NULL DEFAULT '',
    digest TEXT NOT NULL DEFAULT '',
    author TEXT NOT NULL DEFAULT '',
    time TEXT NOT NULL DEFAULT '',
    undone INTEGER NOT NULL DEFAULT 0,
    undone_by TEXT NOT NULL DEFAULT '',
    undone_time TEXT NOT NULL DEFAULT ''
);
INSERT INTO imports (batch, author, time, undone, undone_by, undone_time)
    SELECT batch, author, time, undone, undone_by, undone_time
    FROM decisions WHERE is_imported GROUP BY batch;
INSERT OR IGNORE INTO imports (batch) SELECT DISTINCT batch FROM links;
-- Several imports may bring one link, and an undone import keeps its rows.
CREATE TABLE imported_links (
    term TEXT NOT NULL,
    relation TEXT NOT NULL CHECK (relation IN ('synonym', 'broader')),
    other TEXT NOT NULL,
    batch INTEGER NOT NULL REFERENCES imports
);
INSERT INTO imported_links SELECT term, relation, other, batch FROM links;
DROP TABLE links;
ALTER TABLE imported_links RENAME TO links;
CREATE INDEX links_by_batch ON links (batch);
CREATE INDEX decisions_by_batch ON decisions (batch);
-- A plain list has no place to say that it is an export.
CREATE TABLE exported_lists (digest TEXT PRIMARY KEY);
