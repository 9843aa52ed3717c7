-- `content` is the whole charge as JSON. The flags follow from it, and only serve the indexes.
CREATE TABLE charges (
    id           BLOB NOT NULL UNIQUE,
    tenant_id    BLOB NOT NULL REFERENCES tenants,
    till_id      BLOB NOT NULL REFERENCES tills,
    made_at      INTEGER NOT NULL,
    is_on_basket INTEGER NOT NULL,
    is_open      INTEGER NOT NULL,
    content      TEXT NOT NULL
) STRICT;
CREATE INDEX charges_by_time ON charges (tenant_id, made_at);
CREATE INDEX charges_on_baskets ON charges (till_id) WHERE is_on_basket;
CREATE INDEX open_charges ON charges (tenant_id) WHERE is_open;

CREATE TABLE payment_accounts (
    id        BLOB PRIMARY KEY,
    tenant_id BLOB NOT NULL REFERENCES tenants,
    provider  TEXT NOT NULL,
    settings  TEXT NOT NULL,
    secrets   BLOB,
    UNIQUE (tenant_id, provider)
) STRICT;

-- Each is null where there is none, as in every earlier row. `charge` and `pix_code` are JSON.
ALTER TABLE payments ADD COLUMN charge TEXT;
ALTER TABLE print_jobs ADD COLUMN pix_code TEXT;
ALTER TABLE requests ADD COLUMN charge_id BLOB REFERENCES charges (id);
CREATE INDEX requests_by_charge ON requests (charge_id) WHERE charge_id IS NOT NULL;

-- The totals are made anew, now with the kinds of card and transfer.
UPDATE digests SET position = 0;
