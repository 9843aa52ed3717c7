-- It has a row while the shop is under a head office. `enrolment` is JSON, and `key` is sealed.
CREATE TABLE offices (
    id        BLOB PRIMARY KEY REFERENCES tenants,
    enrolment TEXT NOT NULL,
    key       BLOB
) STRICT;

CREATE TRIGGER offices_secret_changes AFTER UPDATE OF key ON offices WHEN OLD.key IS NOT NEW.key
BEGIN REPLACE INTO secret_changes (tenant_id, source, id) VALUES (NEW.id, 'offices', NEW.id); END;

-- What is the chain's, by its id here and at the office. The policy has the tenant's id here. `terms` is JSON.
CREATE TABLE managed (
    id        BLOB PRIMARY KEY,
    tenant_id BLOB NOT NULL REFERENCES tenants,
    office_id BLOB NOT NULL,
    terms     TEXT NOT NULL,
    -- When a product's next price starts.
    next_day  TEXT,
    UNIQUE (tenant_id, office_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX coming_prices ON managed (tenant_id, next_day) WHERE next_day IS NOT NULL;

-- A hold that has ended has no row.
CREATE TABLE office_holds (
    id          BLOB NOT NULL UNIQUE,
    tenant_id   BLOB NOT NULL REFERENCES tenants,
    subject_id  BLOB NOT NULL,
    computer_id BLOB NOT NULL,
    is_granted  INTEGER NOT NULL
) STRICT;

-- What the chain's other shops have added to a balance, in how many movements.
CREATE TABLE balances_elsewhere (
    holder_id   BLOB PRIMARY KEY,
    tenant_id   BLOB NOT NULL REFERENCES tenants,
    environment TEXT NOT NULL,
    amount      INTEGER NOT NULL,
    movements   INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- Two shops of one data folder may each have a side of one transfer. `content` is JSON.
CREATE TABLE transfers (
    tenant_id BLOB NOT NULL REFERENCES tenants,
    id        BLOB NOT NULL,
    is_due    INTEGER NOT NULL,
    content   TEXT NOT NULL,
    UNIQUE (tenant_id, id)
) STRICT;
