-- One row for each update. Its lists are JSON, and its counts include what an erasure took out.
CREATE TABLE reports (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    time TEXT NOT NULL,
    counts TEXT NOT NULL,
    lists TEXT NOT NULL
);
-- The stock is what a collection's folders held when they were first read.
CREATE TABLE new_terms (term TEXT PRIMARY KEY, report INTEGER NOT NULL, is_stock INTEGER NOT NULL);
CREATE TABLE seen_terms (term TEXT PRIMARY KEY);
-- A step with no status is a skip. The previous step is the one that its page showed.
CREATE TABLE review_steps (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    sitting TEXT NOT NULL,
    previous INTEGER NOT NULL,
    term TEXT NOT NULL,
    status TEXT,
    batch INTEGER,
    time REAL NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX review_steps_by_sitting ON review_steps (sitting);
CREATE TABLE reserved_terms (
    sitting TEXT NOT NULL,
    queue TEXT NOT NULL,
    term TEXT NOT NULL,
    until REAL NOT NULL,
    PRIMARY KEY (sitting, queue)
);
INSERT INTO reports (time, counts, lists)
SELECT
    json_extract(value, '$.time'),
    json_object(
        'added', json_array_length(value, '$.added'),
        'changed', json_array_length(value, '$.changed'),
        'removed', json_array_length(value, '$.removed'),
        'appeared', json_array_length(value, '$.appeared'),
        'vanished', json_array_length(value, '$.vanished')
    ),
    json_remove(value, '$.time')
FROM settings WHERE name = 'changes';
INSERT OR IGNORE INTO new_terms
SELECT term.value, number, json_extract(counts, '$.added') >= (SELECT count(*) FROM documents)
FROM reports, json_each(lists, '$.appeared') AS term;
DELETE FROM settings WHERE name = 'changes'
