-- The idempotency keys that are spent, hashed. `status` is null until the answer is known.
CREATE TABLE intents (
    seq         INTEGER PRIMARY KEY,
    tenant_id   BLOB NOT NULL REFERENCES tenants,
    key         BLOB NOT NULL,
    -- Null if the client gave the request up before it arrived.
    fingerprint BLOB,
    status      INTEGER,
    answer      BLOB,
    at          INTEGER NOT NULL,
    UNIQUE (tenant_id, key)
) STRICT;

-- What a cashier did that the sales do not show. `shift_number` counts a till's shifts, as Z reports do.
CREATE TABLE exceptions (
    seq          INTEGER PRIMARY KEY,
    till_id      BLOB NOT NULL REFERENCES tills,
    shift_number INTEGER NOT NULL,
    kind         TEXT NOT NULL,
    amount       INTEGER NOT NULL,
    made_by      TEXT NOT NULL,
    at           INTEGER NOT NULL
) STRICT;
CREATE INDEX exceptions_by_shift ON exceptions (till_id, shift_number);
CREATE TRIGGER exceptions_never_change BEFORE UPDATE ON exceptions BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER exceptions_never_go BEFORE DELETE ON exceptions BEGIN SELECT RAISE(ABORT, 'append-only'); END;

-- A change to many products is staged in small commits, goes live in one, and is then folded into `products` in small
-- commits again. The views show the catalogue as it counts at each moment.
CREATE TABLE stagings (
    tenant_id BLOB PRIMARY KEY REFERENCES tenants,
    state     TEXT NOT NULL CHECK (state IN ('open', 'outdated', 'live')),
    note      TEXT NOT NULL,
    made_by   TEXT NOT NULL,
    at        INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE staged_products (
    seq          INTEGER PRIMARY KEY,
    id           BLOB NOT NULL UNIQUE,
    tenant_id    BLOB NOT NULL,
    sku          TEXT NOT NULL,
    name         TEXT NOT NULL,
    search       TEXT NOT NULL,
    category     TEXT NOT NULL,
    price        INTEGER,
    tax          INTEGER NOT NULL,
    tax_profile  TEXT NOT NULL,
    tax_codes    TEXT NOT NULL,
    by_weight    INTEGER NOT NULL,
    archived     INTEGER NOT NULL,
    tracks_stock INTEGER NOT NULL,
    low_stock    INTEGER NOT NULL,
    stock_change INTEGER NOT NULL,
    UNIQUE (tenant_id, sku)
) STRICT;
CREATE INDEX staged_in_order ON staged_products (tenant_id, seq);

CREATE TABLE staged_barcodes (
    tenant_id  BLOB NOT NULL,
    lookup_key TEXT NOT NULL,
    code       TEXT NOT NULL,
    product_id BLOB NOT NULL,
    PRIMARY KEY (tenant_id, lookup_key)
) STRICT;
CREATE INDEX staged_barcodes_by_product ON staged_barcodes (product_id);

CREATE VIEW unfolded_products AS
SELECT * FROM staged_products s WHERE EXISTS (SELECT 1 FROM stagings WHERE tenant_id = s.tenant_id AND state = 'live');

CREATE VIEW catalogue AS
SELECT id, tenant_id, sku, name, search, category, price, tax, tax_profile, tax_codes, by_weight, archived, tracks_stock,
       low_stock, stock
FROM products p WHERE NOT EXISTS (SELECT 1 FROM unfolded_products WHERE id = p.id)
UNION ALL
SELECT id, tenant_id, sku, name, search, category, price, tax, tax_profile, tax_codes, by_weight, archived, tracks_stock,
       low_stock, stock_change + coalesce((SELECT stock FROM products WHERE id = u.id), 0)
FROM unfolded_products u;

CREATE VIEW catalogue_barcodes AS
SELECT tenant_id, lookup_key, code, product_id, 0 AS is_staged, rowid AS seq FROM barcodes
UNION ALL
SELECT tenant_id, lookup_key, code, product_id, 1, rowid FROM staged_barcodes b
WHERE EXISTS (SELECT 1 FROM stagings WHERE tenant_id = b.tenant_id AND state = 'live');

-- A new table is written beside the one in use, under the next number, and the setting `tax_table_number` switches.
ALTER TABLE tax_table RENAME TO unnumbered_tax_table;
CREATE TABLE tax_table (
    tenant_id BLOB NOT NULL REFERENCES tenants,
    number    INTEGER NOT NULL,
    key       TEXT NOT NULL,
    figures   TEXT NOT NULL,
    PRIMARY KEY (tenant_id, number, key)
) STRICT, WITHOUT ROWID;
INSERT INTO tax_table SELECT tenant_id, 0, key, figures FROM unnumbered_tax_table;
DROP TABLE unnumbered_tax_table;

-- The category that a line was sold under. Lines from before this column count under their product's
-- `earlier_category`, which never changes again.
ALTER TABLE sale_lines ADD COLUMN category TEXT;
ALTER TABLE products ADD COLUMN earlier_category TEXT;
UPDATE products SET earlier_category = category;
CREATE INDEX sales_by_time ON sales (tenant_id, sold_at);

-- The totals are made anew, now by product id and with tax. The search index is whole up to `indexed`, and is kept.
ALTER TABLE digests ADD COLUMN indexed INTEGER NOT NULL DEFAULT 0;
UPDATE digests SET indexed = position, position = 0;

-- What a manager did about a document, where that changed no state.
CREATE TABLE interventions (
    seq         INTEGER PRIMARY KEY,
    document_id BLOB NOT NULL REFERENCES documents (id),
    action      TEXT NOT NULL,
    reason      TEXT NOT NULL,
    made_by     TEXT NOT NULL,
    at          INTEGER NOT NULL
) STRICT;
CREATE INDEX interventions_by_document ON interventions (document_id);
INSERT INTO interventions (document_id, action, reason, made_by, at)
SELECT d.id, action, substr(detail, length(number) + 3), actor, at FROM audit a JOIN documents d
  ON d.tenant_id = a.tenant_id AND number = substr(detail, 1, instr(detail || ', ', ', ') - 1)
WHERE action IN ('entry_retried', 'left_to_accountant') ORDER BY a.seq;
