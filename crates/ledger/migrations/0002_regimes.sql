-- What the regime asks of a product itself, as a JSON object by field name.
ALTER TABLE products ADD COLUMN tax_codes TEXT NOT NULL DEFAULT '{}';

-- The journal does not cover it. Where it matters it is in the document's content, which the journal does cover.
ALTER TABLE sale_lines ADD COLUMN barcode TEXT;

-- Numbers that a series leapt over, because another program had used them.
CREATE TABLE skipped_numbers (
    tenant_id BLOB NOT NULL REFERENCES tenants,
    series    TEXT NOT NULL,
    first     INTEGER NOT NULL,
    last      INTEGER NOT NULL CHECK (last >= first),
    PRIMARY KEY (tenant_id, series, first)
) STRICT, WITHOUT ROWID;

-- How often a document has drawn a code that its regime does not know.
CREATE TABLE unlisted_codes (
    document_id BLOB NOT NULL REFERENCES documents (id),
    code        TEXT NOT NULL,
    count       INTEGER NOT NULL,
    PRIMARY KEY (document_id, code)
) STRICT, WITHOUT ROWID;

-- Documents whose original was printed or downloaded, where the regime marks every later one as a duplicate.
CREATE TABLE handed_over (
    document_id BLOB PRIMARY KEY REFERENCES documents (id)
) STRICT, WITHOUT ROWID;

INSERT INTO handed_over (document_id)
SELECT DISTINCT d.id FROM print_jobs j JOIN documents d USING (sale_id)
WHERE j.paper = iif(d.purpose = 'later_invoice', 'invoice', 'issued');

-- The table that a regime looks products up in, as the shop imported it.
CREATE TABLE tax_table (
    tenant_id BLOB NOT NULL REFERENCES tenants,
    key       TEXT NOT NULL,
    figures   TEXT NOT NULL,
    PRIMARY KEY (tenant_id, key)
) STRICT, WITHOUT ROWID;
