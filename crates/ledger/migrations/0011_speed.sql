-- A document, request or reply may be deflated, and a request against the content of that revision.
ALTER TABLE revisions ADD COLUMN is_deflated INTEGER NOT NULL DEFAULT 0;
ALTER TABLE replies ADD COLUMN is_deflated INTEGER NOT NULL DEFAULT 0;
ALTER TABLE requests ADD COLUMN is_deflated INTEGER NOT NULL DEFAULT 0;
ALTER TABLE requests ADD COLUMN revision_seq INTEGER;

-- It moves on whenever a search of products may give another result.
CREATE TABLE catalogue_editions (
    tenant_id BLOB PRIMARY KEY,
    edition   INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- Inserting here is a call, so that the triggers below share one body.
CREATE VIEW catalogue_changes (tenant_id) AS SELECT NULL WHERE false;
CREATE TRIGGER catalogue_changed INSTEAD OF INSERT ON catalogue_changes BEGIN
    INSERT INTO catalogue_editions (tenant_id, edition) SELECT NEW.tenant_id, 0
    WHERE NOT EXISTS (SELECT 1 FROM catalogue_editions WHERE tenant_id = NEW.tenant_id);
    UPDATE catalogue_editions SET edition = edition + 1 WHERE tenant_id = NEW.tenant_id;
END;
CREATE TRIGGER product_added AFTER INSERT ON products
BEGIN INSERT INTO catalogue_changes (tenant_id) VALUES (NEW.tenant_id); END;
CREATE TRIGGER product_renamed AFTER UPDATE OF search, category, archived ON products
WHEN (OLD.search, OLD.category, OLD.archived) <> (NEW.search, NEW.category, NEW.archived)
BEGIN INSERT INTO catalogue_changes (tenant_id) VALUES (NEW.tenant_id); END;
CREATE TRIGGER product_removed AFTER DELETE ON products
BEGIN INSERT INTO catalogue_changes (tenant_id) VALUES (OLD.tenant_id); END;
CREATE TRIGGER variant_added AFTER INSERT ON variants
BEGIN INSERT INTO catalogue_changes (tenant_id) VALUES (NEW.tenant_id); END;
CREATE TRIGGER variant_moved AFTER UPDATE ON variants
BEGIN INSERT INTO catalogue_changes (tenant_id) VALUES (NEW.tenant_id); END;
CREATE TRIGGER variant_removed AFTER DELETE ON variants
BEGIN INSERT INTO catalogue_changes (tenant_id) VALUES (OLD.tenant_id); END;

-- The sales that this computer keeps and that have entries which are not completed. `since` is null unless one of those
-- counts against the policy's limits: a return invoice has no deadline and no provisional paper.
CREATE VIEW queueing AS
SELECT sale_id, tenant_id, count(*) AS entries, min(created_at) FILTER (
    WHERE NOT EXISTS (SELECT 1 FROM reversals WHERE sale_id = e.sale_id)
    AND NOT EXISTS (SELECT 1 FROM documents WHERE supersedes = e.document_id)
    AND NOT EXISTS (SELECT 1 FROM documents WHERE id = e.document_id AND purpose = 'return_invoice')
) AS since
FROM entries e INDEXED BY entries_by_sale
WHERE status <> 'completed' AND NOT EXISTS (SELECT 1 FROM keepers k WHERE k.id = e.sale_id AND NOT is_here)
GROUP BY sale_id;

-- That view's rows and their sums, kept up by triggers so that no sale has to count the queue.
CREATE TABLE queued_sales (
    sale_id   BLOB PRIMARY KEY,
    tenant_id BLOB NOT NULL,
    entries   INTEGER NOT NULL,
    since     INTEGER
) STRICT, WITHOUT ROWID;
CREATE INDEX queued_sales_by_age ON queued_sales (tenant_id, since) WHERE since IS NOT NULL;

CREATE TABLE queue_depths (
    tenant_id BLOB PRIMARY KEY,
    entries   INTEGER NOT NULL,
    sales     INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TRIGGER sale_queued AFTER INSERT ON queued_sales BEGIN
    INSERT INTO queue_depths (tenant_id, entries, sales) SELECT NEW.tenant_id, 0, 0
    WHERE NOT EXISTS (SELECT 1 FROM queue_depths WHERE tenant_id = NEW.tenant_id);
    UPDATE queue_depths SET entries = entries + NEW.entries, sales = sales + (NEW.since IS NOT NULL)
    WHERE tenant_id = NEW.tenant_id;
END;
CREATE TRIGGER sale_unqueued AFTER DELETE ON queued_sales BEGIN
    UPDATE queue_depths SET entries = entries - OLD.entries, sales = sales - (OLD.since IS NOT NULL)
    WHERE tenant_id = OLD.tenant_id;
END;
INSERT INTO queued_sales (sale_id, tenant_id, entries, since) SELECT * FROM queueing;

CREATE VIEW queue_changes (sale_id) AS SELECT NULL WHERE false;
CREATE TRIGGER queue_changed INSTEAD OF INSERT ON queue_changes BEGIN
    DELETE FROM queued_sales WHERE sale_id = NEW.sale_id;
    INSERT INTO queued_sales (sale_id, tenant_id, entries, since) SELECT * FROM queueing WHERE sale_id = NEW.sale_id;
END;
CREATE TRIGGER entry_added AFTER INSERT ON entries
BEGIN INSERT INTO queue_changes (sale_id) VALUES (NEW.sale_id); END;
CREATE TRIGGER entry_completed AFTER UPDATE OF status ON entries WHEN (OLD.status = 'completed') <> (NEW.status = 'completed')
BEGIN INSERT INTO queue_changes (sale_id) VALUES (NEW.sale_id); END;
CREATE TRIGGER sale_reversed AFTER INSERT ON reversals
BEGIN INSERT INTO queue_changes (sale_id) VALUES (NEW.sale_id); END;
CREATE TRIGGER document_superseded AFTER INSERT ON documents WHEN NEW.supersedes IS NOT NULL
BEGIN INSERT INTO queue_changes (sale_id) VALUES (NEW.sale_id); END;
CREATE TRIGGER keeper_added AFTER INSERT ON keepers
BEGIN INSERT INTO queue_changes (sale_id) VALUES (NEW.id); END;
CREATE TRIGGER keeper_changed AFTER UPDATE OF is_here ON keepers
BEGIN INSERT INTO queue_changes (sale_id) VALUES (NEW.id); END;

-- The few entries that the status strip counts.
CREATE INDEX troubled_entries ON entries (tenant_id) WHERE status <> 'completed' AND (status = 'dead' OR attempt > 0);
