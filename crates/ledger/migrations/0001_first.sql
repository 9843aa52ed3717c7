-- Ids are 16-byte UUIDs, times are milliseconds since 1970 (UTC), amounts are minor units,
-- quantities are thousandths and rates are millionths.

CREATE TABLE tenants (
    id          BLOB PRIMARY KEY,
    regime      TEXT NOT NULL,
    environment TEXT NOT NULL CHECK (environment IN ('sandbox', 'production')),
    currency    TEXT NOT NULL,
    prices      TEXT NOT NULL,
    cash_step   INTEGER NOT NULL,
    time_zone   TEXT NOT NULL,
    issuer      TEXT NOT NULL,
    credentials BLOB,
    language    TEXT NOT NULL
) STRICT;

-- Rows that lists would otherwise have to count.
CREATE TABLE counts (
    tenant_id BLOB NOT NULL REFERENCES tenants,
    name      TEXT NOT NULL,
    count     INTEGER NOT NULL,
    PRIMARY KEY (tenant_id, name)
) STRICT, WITHOUT ROWID;

CREATE TABLE tills (
    id            BLOB PRIMARY KEY,
    tenant_id     BLOB NOT NULL REFERENCES tenants,
    name          TEXT NOT NULL,
    series        TEXT NOT NULL,
    series_number INTEGER NOT NULL,
    UNIQUE (tenant_id, series_number)
) STRICT;

CREATE TABLE staff (
    id           BLOB PRIMARY KEY,
    tenant_id    BLOB NOT NULL REFERENCES tenants,
    name         TEXT NOT NULL,
    role         TEXT NOT NULL,
    pin_hash     TEXT NOT NULL,
    UNIQUE (tenant_id, name)
) STRICT;

-- The owner is a tenant, a till, or the nil id for the data folder as a whole.
CREATE TABLE settings (
    owner_id BLOB NOT NULL,
    name     TEXT NOT NULL,
    value    TEXT NOT NULL,
    PRIMARY KEY (owner_id, name)
) STRICT;

CREATE TABLE products (
    id           BLOB PRIMARY KEY,
    tenant_id    BLOB NOT NULL REFERENCES tenants,
    sku          TEXT NOT NULL,
    name         TEXT NOT NULL,
    search       TEXT NOT NULL,
    category     TEXT NOT NULL,
    price        INTEGER,
    tax          INTEGER NOT NULL,
    tax_profile  TEXT NOT NULL,
    by_weight    INTEGER NOT NULL,
    archived     INTEGER NOT NULL,
    tracks_stock INTEGER NOT NULL,
    low_stock    INTEGER NOT NULL,
    stock        INTEGER NOT NULL DEFAULT 0,
    UNIQUE (tenant_id, sku)
) STRICT;
CREATE INDEX products_by_category ON products (tenant_id, archived, category, search);

CREATE TABLE barcodes (
    tenant_id  BLOB NOT NULL REFERENCES tenants,
    lookup_key TEXT NOT NULL,
    code       TEXT NOT NULL,
    product_id BLOB NOT NULL REFERENCES products,
    PRIMARY KEY (tenant_id, lookup_key)
) STRICT;
CREATE INDEX barcodes_by_product ON barcodes (product_id);

CREATE TABLE stock_movements (
    seq        INTEGER PRIMARY KEY,
    product_id BLOB NOT NULL REFERENCES products,
    sale_id    BLOB REFERENCES sales (id),
    change     INTEGER NOT NULL,
    at         INTEGER NOT NULL,
    -- The rest is set unless a sale moved the goods.
    kind       TEXT,
    note       TEXT,
    made_by    TEXT
) STRICT;
CREATE INDEX stock_work ON stock_movements (product_id) WHERE kind IS NOT NULL;

CREATE TABLE baskets (
    till_id BLOB PRIMARY KEY REFERENCES tills,
    id      BLOB NOT NULL,
    cart    TEXT NOT NULL
) STRICT;

CREATE TABLE parked_baskets (
    id        BLOB PRIMARY KEY,
    tenant_id BLOB NOT NULL REFERENCES tenants,
    cart      TEXT NOT NULL,
    parked_at INTEGER NOT NULL
) STRICT;

-- A shift is open until it has a report with a Z number.
CREATE TABLE shifts (
    seq       INTEGER PRIMARY KEY,
    till_id   BLOB NOT NULL REFERENCES tills,
    float     INTEGER NOT NULL,
    opened_by TEXT NOT NULL,
    opened_at INTEGER NOT NULL
) STRICT;
CREATE INDEX shifts_by_till ON shifts (till_id, seq);

CREATE TABLE cash_movements (
    seq       INTEGER PRIMARY KEY,
    shift_seq INTEGER NOT NULL REFERENCES shifts,
    amount    INTEGER NOT NULL,
    reason    TEXT NOT NULL,
    made_by   TEXT NOT NULL,
    at        INTEGER NOT NULL
) STRICT;
CREATE INDEX cash_movements_by_shift ON cash_movements (shift_seq);

CREATE TABLE reports (
    seq       INTEGER PRIMARY KEY,
    id        BLOB NOT NULL UNIQUE,
    tenant_id BLOB NOT NULL REFERENCES tenants,
    shift_seq INTEGER NOT NULL REFERENCES shifts,
    z_number  INTEGER,
    content   TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX one_z_report ON reports (shift_seq) WHERE z_number IS NOT NULL;

CREATE TABLE policies (
    seq        INTEGER PRIMARY KEY,
    tenant_id  BLOB NOT NULL REFERENCES tenants,
    version    INTEGER NOT NULL,
    settings   TEXT NOT NULL,
    changed_by TEXT NOT NULL,
    changed_at INTEGER NOT NULL,
    UNIQUE (tenant_id, version)
) STRICT;

CREATE TABLE sales (
    seq              INTEGER PRIMARY KEY,
    id               BLOB NOT NULL UNIQUE,
    tenant_id        BLOB NOT NULL REFERENCES tenants,
    till_id          BLOB NOT NULL REFERENCES tills,
    sold_at          INTEGER NOT NULL,
    time_is_estimate INTEGER NOT NULL,
    currency         TEXT NOT NULL,
    prices           TEXT NOT NULL,
    total            INTEGER NOT NULL,
    rounding         INTEGER NOT NULL,
    change           INTEGER NOT NULL,
    policy_version   INTEGER NOT NULL,
    sold_by          TEXT NOT NULL,
    at_till          INTEGER NOT NULL,
    idempotency_key  TEXT NOT NULL,
    fingerprint      BLOB NOT NULL,
    note             TEXT NOT NULL,
    refund_of        BLOB REFERENCES sales (id),
    restock          INTEGER,
    shift_seq        INTEGER REFERENCES shifts,
    UNIQUE (tenant_id, idempotency_key)
) STRICT;
CREATE INDEX sales_by_tenant ON sales (tenant_id, seq);
CREATE INDEX refunds ON sales (refund_of) WHERE refund_of IS NOT NULL;
CREATE INDEX sales_by_shift ON sales (shift_seq) WHERE shift_seq IS NOT NULL;

CREATE TABLE sale_lines (
    sale_id         BLOB NOT NULL REFERENCES sales (id),
    position        INTEGER NOT NULL,
    product_id      BLOB REFERENCES products,
    description     TEXT NOT NULL,
    quantity        INTEGER NOT NULL,
    by_weight       INTEGER NOT NULL,
    unit_price      INTEGER NOT NULL,
    tax             INTEGER NOT NULL,
    gross           INTEGER NOT NULL,
    discount        INTEGER NOT NULL,
    basket_discount INTEGER NOT NULL,
    total           INTEGER NOT NULL,
    returns_line    INTEGER,
    PRIMARY KEY (sale_id, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE sale_taxes (
    sale_id BLOB NOT NULL REFERENCES sales (id),
    rate    INTEGER NOT NULL,
    net     INTEGER NOT NULL,
    tax     INTEGER NOT NULL,
    PRIMARY KEY (sale_id, rate)
) STRICT, WITHOUT ROWID;

CREATE TABLE payments (
    sale_id   BLOB NOT NULL REFERENCES sales (id),
    position  INTEGER NOT NULL,
    method    TEXT NOT NULL,
    amount    INTEGER NOT NULL,
    reference TEXT,
    kind      TEXT,
    PRIMARY KEY (sale_id, position)
) STRICT, WITHOUT ROWID;

-- Sales that have no outcome yet: what a restart must adopt.
CREATE TABLE undecided_sales (
    sale_id   BLOB PRIMARY KEY REFERENCES sales (id),
    tenant_id BLOB NOT NULL REFERENCES tenants
) STRICT, WITHOUT ROWID;

-- Adopted sales that the cashier has not seen yet.
CREATE TABLE notices (
    sale_id BLOB PRIMARY KEY REFERENCES sales (id),
    till_id BLOB NOT NULL REFERENCES tills
) STRICT, WITHOUT ROWID;

CREATE TABLE outcomes (
    seq            INTEGER PRIMARY KEY,
    sale_id        BLOB NOT NULL UNIQUE REFERENCES sales (id),
    outcome        TEXT NOT NULL,
    cause          TEXT,
    policy_version INTEGER NOT NULL,
    approved_by    TEXT,
    at             INTEGER NOT NULL
) STRICT;

CREATE TABLE reversals (
    seq         INTEGER PRIMARY KEY,
    sale_id     BLOB NOT NULL UNIQUE REFERENCES sales (id),
    reason      TEXT NOT NULL,
    reversed_by TEXT NOT NULL,
    at          INTEGER NOT NULL,
    shift_seq   INTEGER REFERENCES shifts
) STRICT;
CREATE INDEX reversals_by_shift ON reversals (shift_seq) WHERE shift_seq IS NOT NULL;

CREATE TABLE documents (
    seq          INTEGER PRIMARY KEY,
    id           BLOB NOT NULL UNIQUE,
    tenant_id    BLOB NOT NULL REFERENCES tenants,
    sale_id      BLOB NOT NULL REFERENCES sales (id),
    regime       TEXT NOT NULL,
    environment  TEXT NOT NULL,
    series       TEXT NOT NULL,
    ordinal      INTEGER NOT NULL,
    number       TEXT NOT NULL COLLATE NOCASE,
    state        TEXT NOT NULL,
    submitted_at INTEGER,
    error        TEXT,
    retry_count  INTEGER NOT NULL DEFAULT 0,
    purpose      TEXT NOT NULL,
    supersedes   BLOB REFERENCES documents (id),
    UNIQUE (tenant_id, series, ordinal),
    UNIQUE (tenant_id, number)
) STRICT;
CREATE INDEX documents_by_sale ON documents (sale_id);
CREATE UNIQUE INDEX substitutes ON documents (supersedes) WHERE supersedes IS NOT NULL;
CREATE INDEX repairs ON documents (tenant_id) WHERE state ->> '$.stamp.needs_repair' AND state ->> 'state' = 'accepted';

CREATE TRIGGER documents_keep_identity
BEFORE UPDATE OF id, tenant_id, sale_id, regime, environment, series, ordinal, number, purpose, supersedes ON documents
BEGIN SELECT RAISE(ABORT, 'a document keeps its number and environment'); END;

CREATE TABLE revisions (
    seq          INTEGER PRIMARY KEY,
    document_id  BLOB NOT NULL REFERENCES documents (id),
    revision     INTEGER NOT NULL,
    issuer       TEXT NOT NULL,
    descriptions TEXT NOT NULL,
    customer     TEXT,
    content      BLOB NOT NULL,
    made_by      TEXT NOT NULL,
    at           INTEGER NOT NULL,
    form         TEXT NOT NULL,
    -- Set where the regime chains its records.
    chain        TEXT,
    follows      TEXT,
    UNIQUE (document_id, revision)
) STRICT;
CREATE INDEX chains ON revisions (chain) WHERE chain IS NOT NULL;
CREATE UNIQUE INDEX chains_never_fork ON revisions (chain, follows) WHERE chain IS NOT NULL;

CREATE TABLE events (
    seq         INTEGER PRIMARY KEY,
    document_id BLOB NOT NULL REFERENCES documents (id),
    event       TEXT NOT NULL,
    state       TEXT NOT NULL,
    at          INTEGER NOT NULL
) STRICT;
CREATE INDEX events_by_document ON events (document_id);

-- An exchange is a request and, unless the process died first, a reply. Probes and batches have no document of their own.
CREATE TABLE requests (
    seq         INTEGER PRIMARY KEY,
    tenant_id   BLOB NOT NULL REFERENCES tenants,
    document_id BLOB REFERENCES documents (id),
    operation   TEXT NOT NULL,
    method      TEXT NOT NULL,
    url         TEXT NOT NULL,
    headers     TEXT NOT NULL,
    body        BLOB NOT NULL,
    sent_at     INTEGER NOT NULL
) STRICT;
CREATE INDEX requests_by_document ON requests (document_id);

CREATE TABLE batched (
    document_id BLOB NOT NULL REFERENCES documents (id),
    request_seq INTEGER NOT NULL REFERENCES requests,
    PRIMARY KEY (document_id, request_seq)
) STRICT, WITHOUT ROWID;
CREATE INDEX batches ON batched (request_seq);

CREATE TABLE outages (
    seq         INTEGER PRIMARY KEY,
    tenant_id   BLOB NOT NULL REFERENCES tenants,
    environment TEXT NOT NULL,
    message     TEXT NOT NULL,
    started_at  INTEGER NOT NULL,
    ended_at    INTEGER
) STRICT;
CREATE UNIQUE INDEX one_open_outage ON outages (tenant_id) WHERE ended_at IS NULL;

-- The digest is derived from the journal, behind the counter's back, and can be made anew from it.
CREATE TABLE digests (
    tenant_id BLOB PRIMARY KEY REFERENCES tenants,
    position  INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE totals (
    tenant_id   BLOB NOT NULL REFERENCES tenants,
    environment TEXT NOT NULL,
    dimension   TEXT NOT NULL,
    day         TEXT NOT NULL,
    key         TEXT NOT NULL,
    count       INTEGER NOT NULL,
    quantity    INTEGER NOT NULL,
    amount      INTEGER NOT NULL,
    tax         INTEGER NOT NULL,
    PRIMARY KEY (tenant_id, environment, dimension, day, key)
) STRICT, WITHOUT ROWID;

-- The rowid is a revision's seq.
CREATE VIRTUAL TABLE sale_search USING fts5 (words, content = '', columnsize = 0, tokenize = 'trigram');

CREATE TABLE replies (
    seq         INTEGER PRIMARY KEY REFERENCES requests,
    status      INTEGER,
    headers     TEXT NOT NULL,
    body        BLOB,
    error       TEXT,
    received_at INTEGER NOT NULL
) STRICT;

CREATE TABLE audit (
    seq       INTEGER PRIMARY KEY,
    tenant_id BLOB NOT NULL REFERENCES tenants,
    actor     TEXT NOT NULL,
    action    TEXT NOT NULL,
    detail    TEXT NOT NULL,
    at        INTEGER NOT NULL
) STRICT;
CREATE INDEX audit_by_tenant ON audit (tenant_id, seq);

-- One hash chain per tenant over the append-only tables.
CREATE TABLE journal (
    tenant_id BLOB NOT NULL REFERENCES tenants,
    position  INTEGER NOT NULL,
    kind      TEXT NOT NULL,
    row_seq   INTEGER NOT NULL,
    hash      BLOB NOT NULL,
    PRIMARY KEY (tenant_id, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE journal_heads (
    tenant_id BLOB PRIMARY KEY REFERENCES tenants,
    position  INTEGER NOT NULL,
    hash      BLOB NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE entries (
    seq           INTEGER PRIMARY KEY,
    id            BLOB NOT NULL UNIQUE,
    tenant_id     BLOB NOT NULL REFERENCES tenants,
    sale_id       BLOB NOT NULL REFERENCES sales (id),
    document_id   BLOB NOT NULL REFERENCES documents (id),
    status        TEXT NOT NULL,
    attempt       INTEGER NOT NULL,
    next_retry_at INTEGER,
    last_error    TEXT,
    created_at    INTEGER NOT NULL,
    updated_at    INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX one_open_entry ON entries (document_id) WHERE status <> 'completed';
CREATE INDEX open_entries ON entries (tenant_id, seq) WHERE status <> 'completed';
CREATE INDEX entries_by_tenant ON entries (tenant_id, seq);
CREATE INDEX entries_by_change ON entries (tenant_id, updated_at, status);
CREATE INDEX entries_by_sale ON entries (sale_id);

CREATE TABLE api_keys (
    seq         INTEGER PRIMARY KEY,
    id          BLOB NOT NULL UNIQUE,
    tenant_id   BLOB NOT NULL REFERENCES tenants,
    environment TEXT NOT NULL,
    till_id     BLOB REFERENCES tills,
    name        TEXT NOT NULL,
    access      TEXT NOT NULL,
    hash        BLOB NOT NULL UNIQUE,
    ends_with   TEXT NOT NULL,
    created_at  INTEGER NOT NULL,
    revoked_at  INTEGER
) STRICT;

CREATE TABLE sign_ins (
    hash       BLOB PRIMARY KEY,
    tenant_id  BLOB NOT NULL REFERENCES tenants,
    till_id    BLOB NOT NULL REFERENCES tills,
    expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE webhooks (
    seq        INTEGER PRIMARY KEY,
    id         BLOB NOT NULL UNIQUE,
    tenant_id  BLOB NOT NULL REFERENCES tenants,
    url        TEXT NOT NULL,
    events     TEXT NOT NULL,
    secret     BLOB NOT NULL,
    created_at INTEGER NOT NULL
) STRICT;

CREATE TABLE deliveries (
    seq          INTEGER PRIMARY KEY,
    id           BLOB NOT NULL,
    webhook_id   BLOB NOT NULL REFERENCES webhooks (id) ON DELETE CASCADE,
    event        TEXT NOT NULL,
    body         TEXT NOT NULL,
    tries        INTEGER NOT NULL,
    next_try_at  INTEGER,
    last_status  INTEGER,
    last_error   TEXT,
    created_at   INTEGER NOT NULL,
    delivered_at INTEGER,
    UNIQUE (webhook_id, id)
) STRICT;
CREATE INDEX waiting_deliveries ON deliveries (webhook_id, next_try_at) WHERE next_try_at IS NOT NULL;

CREATE TABLE print_jobs (
    seq        INTEGER PRIMARY KEY,
    id         BLOB NOT NULL UNIQUE,
    till_id    BLOB NOT NULL REFERENCES tills,
    sale_id    BLOB REFERENCES sales (id),
    report_id  BLOB REFERENCES reports (id),
    status     TEXT NOT NULL,
    paper      TEXT,
    error      TEXT,
    created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX open_print_jobs ON print_jobs (till_id, seq) WHERE status NOT IN ('printed', 'dismissed');
CREATE INDEX print_jobs_by_subject ON print_jobs (coalesce(sale_id, report_id));

CREATE TRIGGER policies_never_change BEFORE UPDATE ON policies BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER policies_never_go BEFORE DELETE ON policies BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER sales_never_change BEFORE UPDATE ON sales BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER sales_never_go BEFORE DELETE ON sales BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER sale_lines_never_change BEFORE UPDATE ON sale_lines BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER sale_lines_never_go BEFORE DELETE ON sale_lines BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER sale_taxes_never_change BEFORE UPDATE ON sale_taxes BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER sale_taxes_never_go BEFORE DELETE ON sale_taxes BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER payments_never_change BEFORE UPDATE ON payments BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER payments_never_go BEFORE DELETE ON payments BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER outcomes_never_change BEFORE UPDATE ON outcomes BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER outcomes_never_go BEFORE DELETE ON outcomes BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER reversals_never_change BEFORE UPDATE ON reversals BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER reversals_never_go BEFORE DELETE ON reversals BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER stock_movements_never_change BEFORE UPDATE ON stock_movements BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER stock_movements_never_go BEFORE DELETE ON stock_movements BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER revisions_never_change BEFORE UPDATE ON revisions BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER revisions_never_go BEFORE DELETE ON revisions BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER events_never_change BEFORE UPDATE ON events BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER events_never_go BEFORE DELETE ON events BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER requests_never_change BEFORE UPDATE ON requests BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER requests_never_go BEFORE DELETE ON requests BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER batched_never_change BEFORE UPDATE ON batched BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER batched_never_go BEFORE DELETE ON batched BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER replies_never_change BEFORE UPDATE ON replies BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER replies_never_go BEFORE DELETE ON replies BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER audit_never_change BEFORE UPDATE ON audit BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER audit_never_go BEFORE DELETE ON audit BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER journal_never_change BEFORE UPDATE ON journal BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER journal_never_go BEFORE DELETE ON journal BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER documents_never_go BEFORE DELETE ON documents BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER shifts_never_change BEFORE UPDATE ON shifts BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER shifts_never_go BEFORE DELETE ON shifts BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER cash_movements_never_change BEFORE UPDATE ON cash_movements BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER cash_movements_never_go BEFORE DELETE ON cash_movements BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER reports_never_change BEFORE UPDATE ON reports BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER reports_never_go BEFORE DELETE ON reports BEGIN SELECT RAISE(ABORT, 'append-only'); END;
