-- A tenant now has a chain for each of its computers. A chain is named after the node that began it.
DROP TRIGGER journal_nodes_never_change;
ALTER TABLE journal_nodes ADD COLUMN computer_id BLOB;
UPDATE journal_nodes
SET computer_id = (SELECT node_id FROM journal_nodes n WHERE tenant_id = journal_nodes.tenant_id ORDER BY number LIMIT 1);
CREATE TRIGGER journal_nodes_never_change BEFORE UPDATE ON journal_nodes BEGIN SELECT RAISE(ABORT, 'append-only'); END;

-- Set on a record that came from another ledger.
ALTER TABLE journal ADD COLUMN is_received INTEGER NOT NULL DEFAULT 0;
DROP VIEW links;
CREATE VIEW links AS
SELECT seq, tenant_id, node_id, position, kind, version, row_table, row_seq, hash, begins_commit, is_received
FROM journal JOIN journal_nodes n ON n.number = node_number JOIN journal_kinds k ON k.number = kind_number;

-- The digest now follows the journal by `seq`, since positions count each chain apart.
UPDATE digests SET
    position = coalesce((SELECT max(seq) FROM links l WHERE l.tenant_id = digests.tenant_id AND l.position = digests.position), 0),
    indexed = coalesce((SELECT max(seq) FROM links l WHERE l.tenant_id = digests.tenant_id AND l.position = digests.indexed), 0);

-- It is empty for a shop on one computer. `retirement`, `roll` and `listener` are JSON.
CREATE TABLE computers (
    id           BLOB NOT NULL UNIQUE,
    tenant_id    BLOB NOT NULL REFERENCES tenants,
    till_id      BLOB NOT NULL REFERENCES tills,
    public_key   BLOB NOT NULL,
    -- The home that let it join, and that home's signature. The shop's first computer has neither.
    sponsor_id   BLOB,
    signature    BLOB,
    -- Only this computer's own row has one.
    private_key  BLOB,
    first_series INTEGER,
    last_series  INTEGER,
    -- The last in which it was the home. Null if it never was.
    epoch        INTEGER,
    retirement   TEXT,
    roll         TEXT,
    listener     TEXT,
    joined_at    INTEGER NOT NULL
) STRICT;
CREATE INDEX computers_by_tenant ON computers (tenant_id);

-- Which computer acts on a sale, a charge or a till. What has no row was made here and never left.
CREATE TABLE keepers (
    id          BLOB PRIMARY KEY,
    kind        TEXT NOT NULL,
    computer_id BLOB NOT NULL,
    is_here     INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX kept_elsewhere ON keepers (computer_id, id) WHERE NOT is_here AND kind <> 'till';

-- The subject is a sale, a customer, a gift card or a parked basket. A hold that has ended has no row.
CREATE TABLE holds (
    id          BLOB NOT NULL UNIQUE,
    tenant_id   BLOB NOT NULL REFERENCES tenants,
    subject_id  BLOB NOT NULL,
    computer_id BLOB NOT NULL,
    is_granted  INTEGER NOT NULL
) STRICT;

-- The subjects that were spent from without a hold, and so may be overdrawn.
CREATE TABLE unheld (
    tenant_id  BLOB NOT NULL REFERENCES tenants,
    subject_id BLOB NOT NULL,
    PRIMARY KEY (tenant_id, subject_id)
) STRICT, WITHOUT ROWID;

-- The latest home that has changed each piece of shared data. The first home leaves no rows.
CREATE TABLE edits (
    tenant_id   BLOB NOT NULL REFERENCES tenants,
    subject     TEXT NOT NULL,
    epoch       INTEGER NOT NULL,
    computer_id BLOB NOT NULL,
    PRIMARY KEY (tenant_id, subject)
) STRICT, WITHOUT ROWID;

-- What a received record ran into. `clash` is JSON.
CREATE TABLE clashes (
    seq         INTEGER PRIMARY KEY,
    tenant_id   BLOB NOT NULL REFERENCES tenants,
    computer_id BLOB NOT NULL,
    clash       TEXT NOT NULL
) STRICT;

-- The records of a node that forked, from the fork on. Their bodies are in the record that keeps them.
CREATE TABLE branch_links (
    tenant_id BLOB NOT NULL REFERENCES tenants,
    node_id   BLOB NOT NULL,
    position  INTEGER NOT NULL,
    hash      BLOB NOT NULL,
    branch_id BLOB NOT NULL,
    PRIMARY KEY (tenant_id, node_id, position, hash)
) STRICT, WITHOUT ROWID;

-- The sales and refunds among them.
CREATE TABLE branch_sales (
    id          BLOB NOT NULL UNIQUE,
    tenant_id   BLOB NOT NULL REFERENCES tenants,
    computer_id BLOB NOT NULL,
    number      TEXT NOT NULL,
    total       INTEGER NOT NULL,
    sold_at     INTEGER NOT NULL
) STRICT;

-- The order in which secrets last changed, so that another computer is sent only what is new to it.
CREATE TABLE secret_changes (
    seq       INTEGER PRIMARY KEY AUTOINCREMENT,
    tenant_id BLOB NOT NULL,
    source    TEXT NOT NULL,
    id        BLOB NOT NULL,
    UNIQUE (source, id)
) STRICT;

INSERT INTO secret_changes (tenant_id, source, id) SELECT id, 'tenants', id FROM tenants;
CREATE TRIGGER tenants_secret_changes AFTER UPDATE OF credentials ON tenants WHEN OLD.credentials IS NOT NEW.credentials
BEGIN REPLACE INTO secret_changes (tenant_id, source, id) VALUES (NEW.id, 'tenants', NEW.id); END;

INSERT INTO secret_changes (tenant_id, source, id) SELECT tenant_id, 'staff', id FROM staff;
CREATE TRIGGER staff_secret_changes AFTER UPDATE OF pin_hash ON staff WHEN OLD.pin_hash IS NOT NEW.pin_hash
BEGIN REPLACE INTO secret_changes (tenant_id, source, id) VALUES (NEW.tenant_id, 'staff', NEW.id); END;

INSERT INTO secret_changes (tenant_id, source, id) SELECT tenant_id, 'api_keys', id FROM api_keys;
CREATE TRIGGER api_keys_secret_changes AFTER UPDATE OF hash ON api_keys WHEN OLD.hash IS NOT NEW.hash
BEGIN REPLACE INTO secret_changes (tenant_id, source, id) VALUES (NEW.tenant_id, 'api_keys', NEW.id); END;

INSERT INTO secret_changes (tenant_id, source, id) SELECT tenant_id, 'webhooks', id FROM webhooks;
CREATE TRIGGER webhooks_secret_changes AFTER UPDATE OF secret ON webhooks WHEN OLD.secret IS NOT NEW.secret
BEGIN REPLACE INTO secret_changes (tenant_id, source, id) VALUES (NEW.tenant_id, 'webhooks', NEW.id); END;

INSERT INTO secret_changes (tenant_id, source, id) SELECT id, 'mail_servers', id FROM mail_servers;
CREATE TRIGGER mail_servers_secret_changes AFTER UPDATE OF password ON mail_servers WHEN OLD.password IS NOT NEW.password
BEGIN REPLACE INTO secret_changes (tenant_id, source, id) VALUES (NEW.id, 'mail_servers', NEW.id); END;

INSERT INTO secret_changes (tenant_id, source, id) SELECT tenant_id, 'payment_accounts', id FROM payment_accounts;
CREATE TRIGGER payment_accounts_secret_changes AFTER UPDATE OF secrets ON payment_accounts WHEN OLD.secrets IS NOT NEW.secrets
BEGIN REPLACE INTO secret_changes (tenant_id, source, id) VALUES (NEW.tenant_id, 'payment_accounts', NEW.id); END;

INSERT INTO secret_changes (tenant_id, source, id) SELECT tenant_id, 'customers', id FROM customers;
CREATE TRIGGER customers_secret_changes AFTER UPDATE OF details ON customers WHEN OLD.details IS NOT NEW.details
BEGIN REPLACE INTO secret_changes (tenant_id, source, id) VALUES (NEW.tenant_id, 'customers', NEW.id); END;
