-- A variant is a product of its own, with its own barcodes, price and stock. `options` is a JSON object.
CREATE TABLE variants (
    product_id BLOB NOT NULL UNIQUE REFERENCES products,
    tenant_id  BLOB NOT NULL REFERENCES tenants,
    parent_id  BLOB NOT NULL REFERENCES products,
    options    TEXT NOT NULL
) STRICT;
CREATE INDEX variants_by_parent ON variants (tenant_id, parent_id);

CREATE TABLE pictures (
    product_id BLOB PRIMARY KEY REFERENCES products,
    version    TEXT NOT NULL,
    jpeg       BLOB NOT NULL
) STRICT;

-- How many units a scan of the code sells.
ALTER TABLE barcodes ADD COLUMN units INTEGER NOT NULL DEFAULT 1;

-- Offers and sets of extras. Each is for some products and categories, by which a scan finds it.
CREATE TABLE selling_rules (
    id        BLOB NOT NULL UNIQUE,
    tenant_id BLOB NOT NULL REFERENCES tenants,
    kind      TEXT NOT NULL,
    content   TEXT NOT NULL,
    targets   TEXT NOT NULL
) STRICT;

-- A target is a product's id, or a category's name as text.
CREATE TABLE rule_targets (
    tenant_id BLOB NOT NULL REFERENCES tenants,
    target    ANY NOT NULL,
    rule_id   BLOB NOT NULL REFERENCES selling_rules (id) ON DELETE CASCADE,
    PRIMARY KEY (tenant_id, target, rule_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX targets_by_rule ON rule_targets (rule_id);

-- No record holds `details`, so that they can be erased.
CREATE TABLE customers (
    id           BLOB PRIMARY KEY,
    tenant_id    BLOB NOT NULL REFERENCES tenants,
    credit_limit INTEGER NOT NULL,
    erased       INTEGER NOT NULL,
    details      TEXT NOT NULL
) STRICT;
CREATE INDEX customers_by_name ON customers (tenant_id, erased, details ->> 'search');

-- A restore takes details from older files too, and must not bring erased ones back.
CREATE TRIGGER customers_stay_erased BEFORE UPDATE ON customers WHEN OLD.erased BEGIN SELECT RAISE(IGNORE); END;

CREATE TABLE gift_cards (
    id         BLOB PRIMARY KEY,
    tenant_id  BLOB NOT NULL REFERENCES tenants,
    code       TEXT NOT NULL,
    is_voucher INTEGER NOT NULL,
    issued_at  INTEGER NOT NULL,
    UNIQUE (tenant_id, code)
) STRICT;

-- A holder is a customer or a gift card, and `amount` is what it gained: a debt is negative.
CREATE TABLE balance_movements (
    seq         INTEGER PRIMARY KEY,
    id          BLOB NOT NULL UNIQUE,
    tenant_id   BLOB NOT NULL REFERENCES tenants,
    holder_id   BLOB NOT NULL,
    -- Null for a balance from another till, which counts in practice and live alike.
    environment TEXT,
    event       TEXT NOT NULL,
    amount      INTEGER NOT NULL,
    sale_id     BLOB REFERENCES sales (id),
    -- Set where money or goods crossed the counter without a sale.
    shift_seq   INTEGER REFERENCES shifts,
    tenders     TEXT NOT NULL,
    cancels     BLOB UNIQUE REFERENCES balance_movements (id),
    note        TEXT NOT NULL,
    made_by     TEXT NOT NULL,
    at          INTEGER NOT NULL
) STRICT;
CREATE INDEX balances ON balance_movements (tenant_id, holder_id, environment, amount);
CREATE INDEX balance_movements_by_shift ON balance_movements (shift_seq) WHERE shift_seq IS NOT NULL;
CREATE TRIGGER balance_movements_never_change BEFORE UPDATE ON balance_movements BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER balance_movements_never_go BEFORE DELETE ON balance_movements BEGIN SELECT RAISE(ABORT, 'append-only'); END;

-- Each is null where there is none, as in every earlier row. `savings` and `draw` are JSON.
ALTER TABLE sales ADD COLUMN customer_id BLOB REFERENCES customers;
ALTER TABLE sale_lines ADD COLUMN savings TEXT;
ALTER TABLE sale_lines ADD COLUMN note TEXT;
ALTER TABLE payments ADD COLUMN draw TEXT;
CREATE INDEX sales_by_customer ON sales (customer_id, seq) WHERE customer_id IS NOT NULL;

-- Set on the job for a gift card or a statement.
ALTER TABLE print_jobs ADD COLUMN holder_id BLOB;

-- The id is the tenant's.
CREATE TABLE mail_servers (
    id       BLOB PRIMARY KEY REFERENCES tenants,
    settings TEXT NOT NULL,
    password BLOB
) STRICT;

-- `message` is made once, when the sale has its final paper, and dropped when it has been sent.
CREATE TABLE mails (
    seq         INTEGER PRIMARY KEY,
    id          BLOB NOT NULL UNIQUE,
    tenant_id   BLOB NOT NULL REFERENCES tenants,
    sale_id     BLOB NOT NULL REFERENCES sales (id),
    recipient   TEXT NOT NULL,
    status      TEXT NOT NULL,
    message     BLOB,
    tries       INTEGER NOT NULL,
    next_try_at INTEGER NOT NULL,
    error       TEXT,
    created_at  INTEGER NOT NULL
) STRICT;
CREATE INDEX waiting_mails ON mails (tenant_id, next_try_at) WHERE status = 'waiting';
