-- Adds as many copies of a format 1 ledger's first sale as `wanted` says, each with five lines and all its rows and links.
-- Their hashes are random, which a migration does not look at.
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
PRAGMA foreign_keys = OFF;
BEGIN;

-- The released rows are numbered below 1000.
CREATE TEMP TABLE copies AS
WITH RECURSIVE numbers (n) AS (SELECT 1000 UNION ALL SELECT n + 1 FROM numbers WHERE n < 999 + (SELECT sales FROM wanted))
SELECT n, unhex(format('ff%030x', 2 * n)) AS sale, unhex(format('ff%030x', 2 * n + 1)) AS document FROM numbers;
CREATE TEMP TABLE five AS SELECT key AS line FROM json_each('[0, 0, 0, 0, 0]');
CREATE TEMP TABLE original AS
SELECT sale_id AS sale, id AS document, (SELECT seq FROM requests WHERE document_id = d.id) AS request FROM documents d WHERE seq = 1;
-- Four more lines make a document and its request this much longer.
CREATE TEMP TABLE longer AS SELECT format('%.*c', 4 * 70, ' ') AS text;

INSERT INTO sales
SELECT n, sale, tenant_id, till_id, sold_at + n, time_is_estimate, currency, prices, total, rounding, change, policy_version,
       sold_by, at_till, 'basket:' || hex(sale), fingerprint, note, NULL, NULL, NULL
FROM copies CROSS JOIN sales WHERE seq = 1;

INSERT INTO sale_lines
SELECT c.sale, line, product_id, description, quantity, by_weight, unit_price / 5, tax, gross / 5, discount / 5,
       basket_discount / 5, total / 5, NULL
FROM copies c CROSS JOIN five CROSS JOIN sale_lines WHERE sale_id = (SELECT sale FROM original);

INSERT INTO stock_movements (product_id, sale_id, change, at)
SELECT product_id, sale_id, -quantity, 1800000000000 FROM sale_lines WHERE sale_id > x'ff';

INSERT INTO sale_taxes
SELECT sale, rate, net, tax FROM copies CROSS JOIN sale_taxes WHERE sale_id = (SELECT sale FROM original);

INSERT INTO payments
SELECT sale, position, method, amount, reference, kind FROM copies CROSS JOIN payments WHERE sale_id = (SELECT sale FROM original);

INSERT INTO outcomes
SELECT n, sale, outcome, cause, policy_version, approved_by, at + n FROM copies CROSS JOIN outcomes WHERE seq = 1;

INSERT INTO documents
SELECT n, document, tenant_id, sale, regime, environment, 'T2', n - 999, format('T2-%06d', n - 999), state, submitted_at, error,
       retry_count, purpose, NULL
FROM copies CROSS JOIN documents WHERE seq = 1;

INSERT INTO revisions
SELECT n, document, revision, issuer, (SELECT json_group_array('Coffee family pack 250 g') FROM five), customer,
       CAST(content || text AS BLOB), made_by, at + n, form, NULL, NULL
FROM copies CROSS JOIN longer CROSS JOIN revisions WHERE seq = 1;

INSERT INTO events
SELECT 3 * n + seq - 1, document, event, state, at + n FROM copies CROSS JOIN events WHERE seq <= 3;

INSERT INTO requests
SELECT n, tenant_id, document, operation, method, url, headers, CAST(body || text AS BLOB), sent_at + n
FROM copies CROSS JOIN longer CROSS JOIN requests WHERE seq = (SELECT request FROM original);

INSERT INTO replies
SELECT n, status, headers, body, error, received_at + n FROM copies CROSS JOIN replies WHERE seq = (SELECT request FROM original);

CREATE TEMP TABLE links AS SELECT key AS step, value ->> 0 AS kind, value ->> 1 AS times, value ->> 2 AS plus FROM json_each('[
    ["sales", 1, 0], ["documents", 1, 0], ["revisions", 1, 0], ["events", 3, 0], ["events", 3, 1], ["requests", 1, 0],
    ["replies", 1, 0], ["events", 3, 2], ["outcomes", 1, 0]
]');
INSERT INTO journal
SELECT tenant_id, position + 9 * (n - 1000) + step + 1, kind, n * times + plus, randomblob(32)
FROM journal_heads CROSS JOIN copies CROSS JOIN links;
UPDATE journal_heads SET position = position + 9 * (SELECT sales FROM wanted);
UPDATE counts SET count = count + (SELECT sales FROM wanted) WHERE name = 'sales';

COMMIT;
PRAGMA journal_mode = WAL;
