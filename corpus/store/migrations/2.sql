-- An id is now unique only within its file. `member` is the path within a zip that is read whole.
CREATE TABLE new_documents (
    row INTEGER PRIMARY KEY,
    source TEXT NOT NULL REFERENCES sources ON DELETE CASCADE,
    file TEXT NOT NULL,
    member TEXT NOT NULL,
    id TEXT NOT NULL,
    position INTEGER NOT NULL,
    digest TEXT NOT NULL,
    size INTEGER NOT NULL,
    UNIQUE (source, file, member, id)
);
INSERT INTO new_documents SELECT row, source, file, '', id, position, digest, size FROM documents;
CREATE TABLE new_contents (
    row INTEGER PRIMARY KEY REFERENCES new_documents ON DELETE CASCADE,
    title TEXT NOT NULL,
    fields TEXT NOT NULL,
    struck TEXT NOT NULL,
    text TEXT NOT NULL
);
INSERT INTO new_contents SELECT * FROM contents;
DROP TABLE contents;
DROP TABLE documents;
ALTER TABLE new_documents RENAME TO documents;
ALTER TABLE new_contents RENAME TO contents;
CREATE INDEX documents_by_id ON documents (id, source);

ALTER TABLE files ADD COLUMN warnings TEXT;
ALTER TABLE files ADD COLUMN kept TEXT;
ALTER TABLE sources ADD COLUMN refused_path BLOB;

-- The columns are explained in ingest/marks.py.
CREATE TABLE marks (
    row INTEGER PRIMARY KEY,
    document INTEGER REFERENCES documents ON DELETE CASCADE,
    kind TEXT NOT NULL,
    anchor TEXT,
    note TEXT NOT NULL DEFAULT '',
    source TEXT NOT NULL DEFAULT '',
    file TEXT NOT NULL DEFAULT '',
    trace TEXT,
    article_trace TEXT,
    warning TEXT NOT NULL DEFAULT '',
    candidate INTEGER REFERENCES documents ON DELETE SET NULL
);
CREATE INDEX marks_by_document ON marks (document, source, file);
CREATE INDEX marks_by_candidate ON marks (candidate);
INSERT INTO marks (document, kind, anchor, note, source, trace)
    SELECT row, kind, anchor, note, source, CASE WHEN row IS NULL THEN json_object('id', id) END
    FROM (
        SELECT source, id, 'remove' AS kind, NULL AS anchor, '' AS note FROM removals
        UNION ALL SELECT source, id, 'revoke', nullif(anchor, ''), note FROM revocations
    ) LEFT JOIN documents USING (source, id);
DROP TABLE removals;
DROP TABLE revocations;

-- An alias of one document becomes a mark. Those of acts that records name stay in the setting.
CREATE TEMP TABLE named AS
    SELECT alias.key AS alias, act.value AS act, (
        SELECT row FROM documents
        WHERE act.value IN (source || '/' || id, source || '/' || source || '/' || id)
        ORDER BY length(id) DESC
    ) AS document
    FROM settings, json_each(settings.value) AS alias, json_each(alias.value) AS act
    WHERE name = 'aliases';
INSERT INTO marks (document, kind, note)
    SELECT document, 'alias', alias FROM named WHERE document NOT NULL;
UPDATE settings SET value = (
    SELECT json_group_object(each.key, json((
        SELECT json_group_array(act) FROM named WHERE alias = each.key AND document IS NULL
    ))) FROM json_each(settings.value) AS each
) WHERE name = 'aliases';
DROP TABLE named;

-- The uploads that were erased or replaced, until an update has cleared their last trace.
CREATE TABLE erasures (id TEXT NOT NULL);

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
DELETE FROM settings WHERE name = 'changes';

CREATE TABLE sign_outs (sign_in TEXT PRIMARY KEY, until REAL NOT NULL);
