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

-- The columns are explained in marks.py.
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
DROP TABLE named
