-- A cost is a unit's, in hundredths of the minor unit, and null where it is not known.
ALTER TABLE products ADD COLUMN cost INTEGER;
ALTER TABLE products ADD COLUMN supplier_id BLOB;
ALTER TABLE products ADD COLUMN supplier_code TEXT NOT NULL DEFAULT '';
ALTER TABLE products ADD COLUMN full_stock INTEGER NOT NULL DEFAULT 0;
ALTER TABLE products ADD COLUMN contents TEXT NOT NULL DEFAULT '';
-- When it got its present price. Null for a price from before this column.
ALTER TABLE products ADD COLUMN priced_at INTEGER;
ALTER TABLE sale_lines ADD COLUMN cost INTEGER;
ALTER TABLE stock_movements ADD COLUMN cost INTEGER;
-- Set where goods were lost.
ALTER TABLE stock_movements ADD COLUMN reason TEXT;
CREATE INDEX losses ON stock_movements (at) WHERE reason IS NOT NULL;

ALTER TABLE stagings ADD COLUMN kind TEXT NOT NULL DEFAULT 'count';
ALTER TABLE staged_products ADD COLUMN cost INTEGER;
ALTER TABLE staged_products ADD COLUMN supplier_id BLOB;
ALTER TABLE staged_products ADD COLUMN supplier_code TEXT NOT NULL DEFAULT '';
ALTER TABLE staged_products ADD COLUMN full_stock INTEGER NOT NULL DEFAULT 0;
ALTER TABLE staged_products ADD COLUMN contents TEXT NOT NULL DEFAULT '';
ALTER TABLE staged_products ADD COLUMN priced_at INTEGER;
ALTER TABLE staged_products ADD COLUMN moved_at_cost INTEGER;
ALTER TABLE staged_products ADD COLUMN reason TEXT;
-- A staged code takes the place of any product's code with the same key. With no units, it only removes that.
ALTER TABLE staged_barcodes ADD COLUMN units INTEGER NOT NULL DEFAULT 1;

-- Folded after the products, since both must exist. With no parent, the product stops being a variant.
CREATE TABLE staged_variants (
    seq        INTEGER PRIMARY KEY,
    tenant_id  BLOB NOT NULL REFERENCES tenants,
    product_id BLOB NOT NULL UNIQUE,
    parent_id  BLOB,
    options    TEXT NOT NULL
) STRICT;

DROP VIEW catalogue;
CREATE VIEW catalogue AS
SELECT id, tenant_id, sku, name, search, category, price, tax, tax_profile, tax_codes, by_weight, archived, tracks_stock,
       low_stock, cost, supplier_id, supplier_code, full_stock, contents, stock
FROM products p WHERE NOT EXISTS (SELECT 1 FROM unfolded_products WHERE id = p.id)
UNION ALL
SELECT id, tenant_id, sku, name, search, category, price, tax, tax_profile, tax_codes, by_weight, archived, tracks_stock,
       low_stock, cost, supplier_id, supplier_code, full_stock, contents,
       stock_change + coalesce((SELECT stock FROM products WHERE id = u.id), 0)
FROM unfolded_products u;

DROP VIEW catalogue_barcodes;
CREATE VIEW unfolded_barcodes AS
SELECT *, rowid AS seq FROM staged_barcodes b
WHERE EXISTS (SELECT 1 FROM stagings WHERE tenant_id = b.tenant_id AND state = 'live');
CREATE VIEW catalogue_barcodes AS
SELECT tenant_id, lookup_key, code, product_id, units, 0 AS is_staged, rowid AS seq FROM barcodes b
WHERE NOT EXISTS (SELECT 1 FROM unfolded_barcodes WHERE tenant_id = b.tenant_id AND lookup_key = b.lookup_key)
UNION ALL
SELECT tenant_id, lookup_key, code, product_id, units, 1, seq FROM unfolded_barcodes WHERE units > 0;

-- Here and below, `content` is JSON.
CREATE TABLE suppliers (
    id        BLOB NOT NULL UNIQUE,
    tenant_id BLOB NOT NULL REFERENCES tenants,
    content   TEXT NOT NULL
) STRICT;

-- What a supplier's code was last taken for, and how many of that product each of its units holds.
CREATE TABLE supplier_items (
    tenant_id   BLOB NOT NULL REFERENCES tenants,
    supplier_id BLOB NOT NULL,
    code        TEXT NOT NULL,
    unit        TEXT NOT NULL,
    product_id  BLOB NOT NULL,
    units       TEXT NOT NULL,
    PRIMARY KEY (tenant_id, supplier_id, code, unit)
) STRICT, WITHOUT ROWID;

-- `version` counts the changes to a receipt or stocktake. A counted line's `turn` is the version that last changed it.
CREATE TABLE goods_receipts (
    id         BLOB NOT NULL UNIQUE,
    tenant_id  BLOB NOT NULL REFERENCES tenants,
    -- Names the invoice or file that it came from, which is taken only once.
    source_key TEXT,
    is_open    INTEGER NOT NULL,
    version    INTEGER NOT NULL,
    content    TEXT NOT NULL,
    UNIQUE (tenant_id, source_key)
) STRICT;

CREATE TABLE goods_receipt_lines (
    receipt_id BLOB NOT NULL REFERENCES goods_receipts (id) ON DELETE CASCADE,
    number     INTEGER NOT NULL,
    content    TEXT NOT NULL,
    PRIMARY KEY (receipt_id, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE supplier_invoices (
    receipt_id BLOB PRIMARY KEY REFERENCES goods_receipts (id) ON DELETE CASCADE,
    file       TEXT NOT NULL
) STRICT;

CREATE TABLE stocktakes (
    id        BLOB NOT NULL UNIQUE,
    tenant_id BLOB NOT NULL REFERENCES tenants,
    is_open   INTEGER NOT NULL,
    version   INTEGER NOT NULL,
    content   TEXT NOT NULL
) STRICT;

-- `expected` is the stock on record at `counted_at`, so what is sold afterwards makes no difference.
CREATE TABLE stocktake_lines (
    stocktake_id BLOB NOT NULL REFERENCES stocktakes (id),
    product_id   BLOB NOT NULL,
    turn         INTEGER NOT NULL,
    counted      INTEGER NOT NULL,
    expected     INTEGER NOT NULL,
    cost         INTEGER,
    reason       TEXT,
    counted_at   INTEGER NOT NULL,
    counted_by   TEXT NOT NULL,
    last_file    TEXT,
    PRIMARY KEY (stocktake_id, product_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX stocktake_lines_by_turn ON stocktake_lines (stocktake_id, turn);

-- JSON, on the job for some labels.
ALTER TABLE print_jobs ADD COLUMN labels TEXT;

-- The totals are made anew, now with costs and baskets. `costed` is the takings before tax of lines that have a cost.
ALTER TABLE totals ADD COLUMN cost INTEGER NOT NULL DEFAULT 0;
ALTER TABLE totals ADD COLUMN costed INTEGER NOT NULL DEFAULT 0;
UPDATE digests SET position = 0;

-- An index of the movements that sales made, whole up to `moved`. The digest keeps it, so that a sale does not.
ALTER TABLE digests ADD COLUMN moved INTEGER NOT NULL DEFAULT 0;
CREATE TABLE sold_movements (
    product_id BLOB NOT NULL,
    seq        INTEGER NOT NULL,
    PRIMARY KEY (product_id, seq)
) STRICT, WITHOUT ROWID;
