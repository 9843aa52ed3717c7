-- Actors, messages and audit events are JSON. Plain text becomes a JSON string, which no typed value is.
DROP TRIGGER IF EXISTS policies_never_change;
DROP TRIGGER IF EXISTS sales_never_change;
DROP TRIGGER IF EXISTS outcomes_never_change;
DROP TRIGGER IF EXISTS reversals_never_change;
DROP TRIGGER IF EXISTS revisions_never_change;
DROP TRIGGER IF EXISTS replies_never_change;
DROP TRIGGER IF EXISTS audit_never_change;
DROP TRIGGER IF EXISTS shifts_never_change;
DROP TRIGGER IF EXISTS cash_movements_never_change;
DROP TRIGGER IF EXISTS exceptions_never_change;
DROP TRIGGER IF EXISTS stock_movements_never_change;

UPDATE policies SET changed_by = json_quote(changed_by);
UPDATE sales SET sold_by = json_quote(sold_by);
UPDATE outcomes SET approved_by = json_quote(approved_by) WHERE approved_by IS NOT NULL;
UPDATE reversals SET reason = json_quote(reason), reversed_by = json_quote(reversed_by);
UPDATE revisions SET made_by = json_quote(made_by);
UPDATE replies SET error = json_quote(error) WHERE error IS NOT NULL;
UPDATE audit SET actor = json_quote(actor), detail = json_quote(detail);
UPDATE shifts SET opened_by = json_quote(opened_by);
UPDATE cash_movements SET made_by = json_quote(made_by);
UPDATE exceptions SET made_by = json_quote(made_by);
UPDATE stock_movements SET note = json_quote(note), made_by = json_quote(made_by) WHERE note IS NOT NULL;
UPDATE interventions SET made_by = json_quote(made_by);
UPDATE stagings SET note = json_quote(note), made_by = json_quote(made_by);
UPDATE entries SET last_error = json_quote(last_error) WHERE last_error IS NOT NULL;
UPDATE outages SET message = json_quote(message);
UPDATE print_jobs SET error = json_quote(error) WHERE error IS NOT NULL;
UPDATE deliveries SET last_error = json_quote(last_error) WHERE last_error IS NOT NULL;

-- What sales are filtered by: the name of the agent in `sold_by`.
ALTER TABLE sales ADD COLUMN seller_name TEXT NOT NULL DEFAULT '';

-- A node's own working state, which is no record. The owner is a tenant or a till.
CREATE TABLE working_settings (
    owner_id BLOB NOT NULL,
    name     TEXT NOT NULL,
    value    TEXT NOT NULL,
    PRIMARY KEY (owner_id, name)
) STRICT, WITHOUT ROWID;
INSERT INTO working_settings (owner_id, name, value)
SELECT owner_id, name, value FROM settings WHERE name IN ('clock', 'pace', 'wrong_pins', 'printer_gives_status');
DELETE FROM settings WHERE (owner_id, name) IN (SELECT owner_id, name FROM working_settings);
