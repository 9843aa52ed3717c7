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
