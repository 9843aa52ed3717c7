-- Actors, messages and audit events are JSON. Plain text becomes a JSON string, which no typed value is.
DROP TRIGGER policies_never_change;
DROP TRIGGER sales_never_change;
DROP TRIGGER outcomes_never_change;
DROP TRIGGER reversals_never_change;
DROP TRIGGER revisions_never_change;
DROP TRIGGER replies_never_change;
DROP TRIGGER audit_never_change;
DROP TRIGGER shifts_never_change;
DROP TRIGGER cash_movements_never_change;
DROP TRIGGER exceptions_never_change;
DROP TRIGGER stock_movements_never_change;

UPDATE policies SET changed_by = json_quote(changed_by);
UPDATE outcomes SET approved_by = json_quote(approved_by) WHERE approved_by IS NOT NULL;
UPDATE reversals SET reason = json_quote(reason), reversed_by = json_quote(reversed_by);
UPDATE revisions SET made_by = json_quote(made_by);
UPDATE replies SET error = json_quote(error) WHERE error IS NOT NULL;
UPDATE audit SET actor = json_quote(actor), detail = json_quote(detail);
UPDATE shifts SET opened_by = json_quote(opened_by);
UPDATE cash_movements SET made_by = json_quote(made_by);
UPDATE exceptions SET made_by = json_quote(made_by);
UPDATE stock_movements SET note = json_quote(note), made_by = json_quote(made_by) WHERE note IS NOT NULL;
UPDATE interventions SET made_by = json_quote(made_by);
UPDATE stagings SET note = json_quote(note), made_by = json_quote(made_by);
UPDATE entries SET last_error = json_quote(last_error) WHERE last_error IS NOT NULL;
UPDATE outages SET message = json_quote(message);
UPDATE print_jobs SET error = json_quote(error) WHERE error IS NOT NULL;
UPDATE deliveries SET last_error = json_quote(last_error) WHERE last_error IS NOT NULL;

-- What sales are filtered by: the name of the agent in `sold_by`, without the manager who approved.
ALTER TABLE sales ADD COLUMN seller_name TEXT NOT NULL DEFAULT '';
UPDATE sales SET sold_by = json_quote(sold_by),
                 seller_name = substr(sold_by, 1, instr(sold_by || ', approved by ', ', approved by ') - 1);

-- With these, the rows of a sale and of an event hold every field of their records. Earlier rows leave them null.
ALTER TABLE sales ADD COLUMN first_movement_seq INTEGER;
ALTER TABLE events ADD COLUMN submitted_at INTEGER;
ALTER TABLE events ADD COLUMN error TEXT;

-- A revision that words each line as its sale does holds a JSON null, and this view gives it the sale's words.
-- The order comes from a subquery: SQLite before 3.44 could not open a file with ORDER BY inside an aggregate.
CREATE VIEW worded_revisions AS
SELECT r.*, coalesce(nullif(descriptions, 'null'), (
    SELECT json_group_array(description) FROM (
        SELECT description FROM documents d JOIN sale_lines USING (sale_id) WHERE d.id = r.document_id ORDER BY position
    )
)) AS wording
FROM revisions r;

-- A node's own working state, which is no record. The owner is a tenant or a till.
CREATE TABLE working_settings (
    owner_id BLOB NOT NULL,
    name     TEXT NOT NULL,
    value    TEXT NOT NULL,
    PRIMARY KEY (owner_id, name)
) STRICT, WITHOUT ROWID;
INSERT INTO working_settings (owner_id, name, value)
SELECT owner_id, name, value FROM settings WHERE name IN ('clock', 'pace', 'wrong_pins', 'printer_gives_status');
DELETE FROM settings WHERE (owner_id, name) IN (SELECT owner_id, name FROM working_settings);

CREATE TRIGGER policies_never_change BEFORE UPDATE ON policies BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER sales_never_change BEFORE UPDATE ON sales BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER outcomes_never_change BEFORE UPDATE ON outcomes BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER reversals_never_change BEFORE UPDATE ON reversals BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER revisions_never_change BEFORE UPDATE ON revisions BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER replies_never_change BEFORE UPDATE ON replies BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER audit_never_change BEFORE UPDATE ON audit BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER shifts_never_change BEFORE UPDATE ON shifts BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER cash_movements_never_change BEFORE UPDATE ON cash_movements BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER exceptions_never_change BEFORE UPDATE ON exceptions BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER stock_movements_never_change BEFORE UPDATE ON stock_movements BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER interventions_never_change BEFORE UPDATE ON interventions BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER interventions_never_go BEFORE DELETE ON interventions BEGIN SELECT RAISE(ABORT, 'append-only'); END;

-- The journal refers to none of the tables that are made from it.
ALTER TABLE journal RENAME TO bodiless_journal;
ALTER TABLE journal_heads RENAME TO nodeless_heads;

-- The node that writes each tenant's records here, and its newest link.
CREATE TABLE journal_heads (
    tenant_id BLOB PRIMARY KEY,
    node_id   BLOB NOT NULL UNIQUE,
    position  INTEGER NOT NULL,
    hash      BLOB NOT NULL
) STRICT, WITHOUT ROWID;

-- What many links share is stored once, under a number that means something only in this ledger.
CREATE TABLE journal_nodes (
    number    INTEGER PRIMARY KEY,
    tenant_id BLOB NOT NULL,
    node_id   BLOB NOT NULL UNIQUE
) STRICT;

CREATE TABLE journal_kinds (
    number    INTEGER PRIMARY KEY,
    kind      TEXT NOT NULL,
    -- Zero for a link from before this format, which has no body and hashes its row.
    version   INTEGER NOT NULL,
    -- The append-only table in which such a record makes a row.
    row_table TEXT,
    UNIQUE (kind, version, row_table)
) STRICT;

-- One hash chain per tenant, which a node takes over from its predecessor. `seq` is the order in which this ledger applied the records.
CREATE TABLE journal (
    seq         INTEGER PRIMARY KEY,
    node_number INTEGER NOT NULL REFERENCES journal_nodes,
    position    INTEGER NOT NULL,
    kind_number INTEGER NOT NULL REFERENCES journal_kinds,
    row_seq     INTEGER,
    hash        BLOB NOT NULL,
    is_deflated INTEGER NOT NULL,
    -- Null where the record's rows hold its fields. A document, request or reply is always left to its row.
    body        BLOB,
    -- A replay that cannot read on stops before such a record, so that it never leaves half a sale.
    begins_commit INTEGER NOT NULL DEFAULT 0,
    UNIQUE (node_number, position)
) STRICT;

CREATE VIEW links AS
SELECT seq, tenant_id, node_id, position, kind, version, row_table, row_seq, hash, begins_commit
FROM journal JOIN journal_nodes n ON n.number = node_number JOIN journal_kinds k ON k.number = kind_number;

-- A head that was set back keeps its hash, so that `verify` finds the break, but new links must not collide with old.
INSERT INTO journal_heads (tenant_id, node_id, position, hash)
SELECT id, randomblob(16),
       max(coalesce(position, 0), (SELECT coalesce(max(position), 0) FROM bodiless_journal WHERE tenant_id = id)),
       coalesce(hash, zeroblob(32))
FROM tenants LEFT JOIN nodeless_heads ON tenant_id = id;
INSERT INTO journal_nodes (tenant_id, node_id) SELECT tenant_id, node_id FROM journal_heads;
-- Links of a tenant that was removed are kept for `verify` to name.
INSERT INTO journal_nodes (tenant_id, node_id)
SELECT DISTINCT tenant_id, tenant_id FROM bodiless_journal WHERE tenant_id NOT IN (SELECT tenant_id FROM journal_heads);
INSERT INTO journal_kinds (kind, version, row_table) SELECT DISTINCT kind, 0, kind FROM bodiless_journal;
INSERT INTO journal (node_number, position, kind_number, row_seq, hash, is_deflated, body)
SELECT (SELECT number FROM journal_nodes WHERE tenant_id = j.tenant_id), position,
       (SELECT number FROM journal_kinds WHERE kind = j.kind), row_seq, hash, false, x''
FROM bodiless_journal j ORDER BY tenant_id, position;
DROP TABLE bodiless_journal;
DROP TABLE nodeless_heads;

CREATE TRIGGER journal_never_change BEFORE UPDATE ON journal BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER journal_never_go BEFORE DELETE ON journal BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER journal_nodes_never_change BEFORE UPDATE ON journal_nodes BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER journal_nodes_never_go BEFORE DELETE ON journal_nodes BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER journal_kinds_never_change BEFORE UPDATE ON journal_kinds BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER journal_kinds_never_go BEFORE DELETE ON journal_kinds BEGIN SELECT RAISE(ABORT, 'append-only'); END;
