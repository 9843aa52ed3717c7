-- Money is in minor units, unit costs in hundredths of those, and quantities in thousandths, as in a ledger.

CREATE TABLE chains (
    id         uuid PRIMARY KEY,
    name       text NOT NULL,
    regime     text NOT NULL,
    time_zone  text NOT NULL,
    language   text NOT NULL,
    -- The count of changes to what the office manages, and the number of the last item changed. The row is their lock.
    version    bigint NOT NULL DEFAULT 1,
    last_item  bigint NOT NULL DEFAULT 0,
    created_at timestamptz NOT NULL DEFAULT now()
);

-- Its row is locked while a batch of its records is taken in.
CREATE TABLE shops (
    number        integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    chain_id      uuid NOT NULL REFERENCES chains,
    id            uuid NOT NULL,
    first_hash    text NOT NULL,
    key_hash      bytea NOT NULL UNIQUE,
    group_name    text NOT NULL DEFAULT '',
    -- What it last said of itself.
    card          jsonb NOT NULL,
    name          text NOT NULL GENERATED ALWAYS AS (card ->> 'name') STORED,
    tax_id        text NOT NULL GENERATED ALWAYS AS (upper(regexp_replace(card ->> 'tax_id', '[^[:alnum:]]', '', 'g'))) STORED,
    course        jsonb NOT NULL,
    batch_count   bigint NOT NULL DEFAULT 0,
    sale_count    bigint NOT NULL DEFAULT 0,
    entry_count   bigint NOT NULL DEFAULT 0,
    -- Of the node on its card.
    secrets_had   bigint NOT NULL DEFAULT 0,
    trouble       text CHECK (trouble IN ('forked', 'refused')),
    enrolled_at   timestamptz NOT NULL DEFAULT now(),
    heard_at      timestamptz NOT NULL DEFAULT now(),
    left_at       timestamptz,
    UNIQUE (chain_id, id)
) WITH (fillfactor = 50);

-- A shop that shares its tax id gives new series only from here. A row without any says that none were left.
CREATE TABLE allotments (
    shop   integer PRIMARY KEY REFERENCES shops,
    first  integer,
    last   integer,
    yields boolean NOT NULL
);

-- Who may come in

CREATE TABLE people (
    id            uuid PRIMARY KEY,
    chain_id      uuid NOT NULL REFERENCES chains,
    email         text NOT NULL UNIQUE,
    name          text NOT NULL,
    may_manage    boolean NOT NULL,
    -- Null for all of the chain's.
    shops         integer[],
    password_hash text,
    tries         integer NOT NULL DEFAULT 0,
    tried_at      timestamptz NOT NULL DEFAULT now()
);

-- A program's, or a person's until they sign out.
CREATE TABLE keys (
    id         uuid PRIMARY KEY,
    chain_id   uuid NOT NULL REFERENCES chains,
    hash       bytea NOT NULL UNIQUE,
    person_id  uuid REFERENCES people ON DELETE CASCADE,
    name       text NOT NULL,
    may_manage boolean NOT NULL,
    ends_with  text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    expires_at timestamptz,
    revoked_at timestamptz
);

-- One-time codes: for a person to choose a password, for a lost shop to be rebuilt, or else for a shop to enrol.
CREATE TABLE codes (
    hash       bytea PRIMARY KEY,
    chain_id   uuid NOT NULL REFERENCES chains,
    person_id  uuid REFERENCES people ON DELETE CASCADE,
    lost_shop  integer REFERENCES shops,
    -- That shop may ask again until it has used its key, in case the answer was lost.
    spent_by   integer REFERENCES shops,
    expires_at timestamptz NOT NULL
);
CREATE INDEX ON codes (spent_by);

-- What was answered under each idempotency key. One without a status was given up.
CREATE TABLE answers (
    key_hash    bytea PRIMARY KEY,
    fingerprint bytea,
    status      integer,
    body        bytea,
    at          timestamptz NOT NULL DEFAULT now()
);

-- Down: what the office manages

-- The numbers of the items that each version changed. They start from the clock, so a restored database repeats none.
CREATE TABLE editions (
    chain_id   uuid NOT NULL,
    last_item  bigint NOT NULL,
    first_item bigint NOT NULL,
    PRIMARY KEY (chain_id, last_item, first_item)
);

CREATE TABLE items (
    chain_id uuid NOT NULL REFERENCES chains,
    kind     text NOT NULL,
    id       uuid NOT NULL,
    -- The numbers of its last change and its first.
    number   bigint NOT NULL,
    rank     bigint NOT NULL,
    item     jsonb NOT NULL,
    PRIMARY KEY (chain_id, kind, id),
    UNIQUE (chain_id, number)
);

-- For a shop, a group, or else the whole chain.
CREATE TABLE prices (
    id         uuid PRIMARY KEY,
    chain_id   uuid NOT NULL REFERENCES chains,
    product_id uuid NOT NULL,
    shop       integer REFERENCES shops,
    group_name text,
    starts_on  date NOT NULL,
    price      bigint NOT NULL,
    UNIQUE NULLS NOT DISTINCT (chain_id, product_id, shop, group_name, starts_on)
);

-- Up: the journals. Their tables name a shop without a foreign key, which would cost a lookup for each row.

-- Each batch as it came, counted from 1, with the heads of the shop's chains after it.
CREATE TABLE journal (
    shop        integer NOT NULL,
    number      bigint NOT NULL,
    heads       jsonb NOT NULL,
    received_at timestamptz NOT NULL DEFAULT now(),
    parcel      bytea NOT NULL,
    PRIMARY KEY (shop, number)
) PARTITION BY HASH (shop);
CREATE TABLE journal_00 PARTITION OF journal FOR VALUES WITH (MODULUS 16, REMAINDER 0);
CREATE TABLE journal_01 PARTITION OF journal FOR VALUES WITH (MODULUS 16, REMAINDER 1);
CREATE TABLE journal_02 PARTITION OF journal FOR VALUES WITH (MODULUS 16, REMAINDER 2);
CREATE TABLE journal_03 PARTITION OF journal FOR VALUES WITH (MODULUS 16, REMAINDER 3);
CREATE TABLE journal_04 PARTITION OF journal FOR VALUES WITH (MODULUS 16, REMAINDER 4);
CREATE TABLE journal_05 PARTITION OF journal FOR VALUES WITH (MODULUS 16, REMAINDER 5);
CREATE TABLE journal_06 PARTITION OF journal FOR VALUES WITH (MODULUS 16, REMAINDER 6);
CREATE TABLE journal_07 PARTITION OF journal FOR VALUES WITH (MODULUS 16, REMAINDER 7);
CREATE TABLE journal_08 PARTITION OF journal FOR VALUES WITH (MODULUS 16, REMAINDER 8);
CREATE TABLE journal_09 PARTITION OF journal FOR VALUES WITH (MODULUS 16, REMAINDER 9);
CREATE TABLE journal_10 PARTITION OF journal FOR VALUES WITH (MODULUS 16, REMAINDER 10);
CREATE TABLE journal_11 PARTITION OF journal FOR VALUES WITH (MODULUS 16, REMAINDER 11);
CREATE TABLE journal_12 PARTITION OF journal FOR VALUES WITH (MODULUS 16, REMAINDER 12);
CREATE TABLE journal_13 PARTITION OF journal FOR VALUES WITH (MODULUS 16, REMAINDER 13);
CREATE TABLE journal_14 PARTITION OF journal FOR VALUES WITH (MODULUS 16, REMAINDER 14);
CREATE TABLE journal_15 PARTITION OF journal FOR VALUES WITH (MODULUS 16, REMAINDER 15);

-- Those of a batch's records that say what the shop is, again.
CREATE TABLE frames (
    shop   integer NOT NULL,
    batch  bigint NOT NULL,
    parcel bytea NOT NULL,
    PRIMARY KEY (shop, batch)
);

-- What a node recorded after it had forked. It counts for nothing.
CREATE TABLE branches (
    shop    integer NOT NULL,
    node_id uuid NOT NULL,
    first   bigint NOT NULL,
    last    bigint NOT NULL,
    parcel  bytea NOT NULL,
    PRIMARY KEY (shop, node_id, first)
);

-- The hashes of a shop's own PINs and keys, and its own customers' details.
CREATE TABLE secrets (
    shop   integer NOT NULL,
    id     uuid NOT NULL,
    secret jsonb NOT NULL,
    PRIMARY KEY (shop, id)
);

-- What the journals come to

CREATE TABLE totals (
    shop        integer NOT NULL,
    environment text COLLATE "C" NOT NULL,
    dimension   text COLLATE "C" NOT NULL,
    day         date NOT NULL,
    key         text COLLATE "C" NOT NULL,
    count       bigint NOT NULL,
    quantity    bigint NOT NULL,
    amount      bigint NOT NULL,
    tax         bigint NOT NULL,
    cost        bigint NOT NULL,
    costed      bigint NOT NULL,
    PRIMARY KEY (shop, environment, dimension, day, key)
) PARTITION BY LIST (dimension);
-- Comparing shops reads the days of them all, which would each be on a page of its own among the products.
CREATE TABLE totals_of_days PARTITION OF totals FOR VALUES IN ('day') WITH (fillfactor = 85);
CREATE TABLE totals_of_the_rest PARTITION OF totals DEFAULT WITH (fillfactor = 85);

CREATE TABLE chain_totals (
    chain_id uuid NOT NULL,
    LIKE totals,
    PRIMARY KEY (chain_id, environment, dimension, day, key)
) WITH (fillfactor = 70);
ALTER TABLE chain_totals DROP COLUMN shop;

-- Sums that a shop's totals have and the chain's have yet to get, as JSON. Shops would queue for the chain's rows.
CREATE TABLE unrolled (
    number   bigint GENERATED ALWAYS AS IDENTITY,
    chain_id uuid NOT NULL,
    sums     bytea NOT NULL,
    PRIMARY KEY (chain_id, number)
);
ALTER TABLE unrolled ALTER sums SET STORAGE EXTERNAL;

CREATE TABLE sales (
    id          uuid NOT NULL,
    shop        integer NOT NULL,
    chain_id    uuid NOT NULL,
    sold_at     timestamptz NOT NULL,
    -- In capitals.
    number      text COLLATE "C" NOT NULL,
    cashier     text NOT NULL,
    methods     text[] NOT NULL,
    states      text[] NOT NULL,
    customer_id uuid,
    kin         uuid[] NOT NULL,
    returned_at timestamptz,
    PRIMARY KEY (id, shop)
);
CREATE INDEX ON sales (shop, sold_at);
CREATE INDEX ON sales (chain_id, sold_at);
CREATE INDEX ON sales (number);
CREATE INDEX ON sales (chain_id, sold_at) WHERE states <> '{stamped}';
CREATE INDEX ON sales (customer_id) WHERE customer_id IS NOT NULL;
CREATE INDEX ON sales (shop, returned_at) WHERE returned_at IS NOT NULL;

-- The batches that have records about a sale or a charge.
CREATE TABLE mentions (
    shop    integer NOT NULL,
    subject uuid NOT NULL,
    batch   bigint NOT NULL,
    PRIMARY KEY (shop, subject, batch)
);

CREATE TABLE entries (
    shop       integer NOT NULL,
    id         uuid NOT NULL,
    chain_id   uuid NOT NULL,
    status     text NOT NULL,
    sold_at    timestamptz NOT NULL,
    created_at timestamptz NOT NULL,
    updated_at timestamptz NOT NULL,
    entry      jsonb NOT NULL,
    PRIMARY KEY (shop, id)
);
CREATE INDEX ON entries (chain_id, created_at);
CREATE INDEX ON entries (chain_id, updated_at);
CREATE INDEX ON entries (chain_id, shop) WHERE status <> 'completed';

-- Each shop's products, by its own ids. `stock` is null where it is not tracked.
CREATE TABLE levels (
    shop      integer NOT NULL,
    id        uuid NOT NULL,
    office_id uuid NOT NULL,
    sku       text NOT NULL,
    name      text NOT NULL,
    stock     bigint,
    cost      bigint,
    PRIMARY KEY (shop, id)
) WITH (fillfactor = 80);
CREATE INDEX ON levels (office_id);

-- Across shops

CREATE TABLE cards (
    chain_id uuid NOT NULL,
    id       uuid NOT NULL,
    shop     integer NOT NULL,
    code     text NOT NULL,
    card     jsonb NOT NULL,
    PRIMARY KEY (chain_id, id),
    UNIQUE (chain_id, code)
);

CREATE TABLE balance_movements (
    shop        integer NOT NULL,
    id          uuid NOT NULL,
    holder_id   uuid NOT NULL,
    -- Null for one that outlasts practice.
    environment text,
    amount      bigint NOT NULL,
    PRIMARY KEY (shop, id)
);
CREATE INDEX ON balance_movements (holder_id);

-- One that has ended stays a while, so that a late request for it gets nothing.
CREATE TABLE holds (
    shop      integer NOT NULL,
    id        uuid NOT NULL,
    holder_id uuid,
    node_id   uuid,
    ended_at  timestamptz,
    PRIMARY KEY (shop, id)
);
CREATE INDEX ON holds (holder_id) WHERE ended_at IS NULL;

CREATE TABLE transfers (
    chain_id    uuid NOT NULL,
    id          uuid NOT NULL,
    from_shop   integer NOT NULL,
    to_shop     integer NOT NULL,
    is_received boolean NOT NULL,
    -- The shop whose journal has yet to show the transfer as it is here.
    untold_shop integer,
    sent_at     timestamptz NOT NULL,
    transfer    jsonb NOT NULL,
    PRIMARY KEY (chain_id, id)
);
CREATE INDEX ON transfers (untold_shop) WHERE untold_shop IS NOT NULL;
CREATE INDEX ON transfers (chain_id, is_received, sent_at DESC);

-- A shop's request that another refund a sale. One that is done has a transfer under its id.
CREATE TABLE errands (
    id       uuid NOT NULL,
    asked_by integer NOT NULL,
    asked_of integer NOT NULL,
    state    text NOT NULL CHECK (state IN ('open', 'taken', 'done', 'withdrawn', 'refused')),
    errand   jsonb NOT NULL,
    refusal  jsonb,
    asked_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (id)
);
CREATE INDEX ON errands (asked_of) WHERE state IN ('open', 'taken');
