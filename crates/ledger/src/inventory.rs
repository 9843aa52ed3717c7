//! Which tables the records make, and which stay outside the journal.

pub(crate) struct Table {
    pub name: &'static str,
    /// The columns that name a row. It is `rowid` where lists show the rows in that order.
    pub key: &'static str,
    /// The tenant of row `t`, in SQL.
    pub tenant: &'static str,
    /// The rows that records make, in SQL.
    pub recorded_rows: &'static str,
    pub secret: Option<Secret>,
}

/// A column that no record shows, so that it can be replaced or erased.
pub(crate) struct Secret {
    pub column: &'static str,
    /// What stands there until the secret is set, in SQL. It opens nothing.
    pub blank: &'static str,
}

const fn table(name: &'static str, key: &'static str, tenant: &'static str) -> Table {
    Table { name, key, tenant, recorded_rows: "true", secret: None }
}

impl Table {
    const fn with_secret(self, column: &'static str, blank: &'static str) -> Self {
        Self { secret: Some(Secret { column, blank }), ..self }
    }
}

const OWN: &str = "t.tenant_id";
const OF_TILL: &str = "(SELECT tenant_id FROM tills WHERE id = t.till_id)";
const OF_SHIFT: &str = "(SELECT tenant_id FROM shifts JOIN tills ON id = till_id WHERE seq = t.shift_seq)";
const OF_PRODUCT: &str = "(SELECT tenant_id FROM products WHERE id = t.product_id)";
const OF_RECEIPT: &str = "(SELECT tenant_id FROM goods_receipts WHERE id = t.receipt_id)";
const OF_STOCKTAKE: &str = "(SELECT tenant_id FROM stocktakes WHERE id = t.stocktake_id)";
const OF_SALE: &str = "(SELECT tenant_id FROM sales WHERE id = t.sale_id)";
const OF_DOCUMENT: &str = "(SELECT tenant_id FROM documents WHERE id = t.document_id)";
const OF_REQUEST: &str = "(SELECT tenant_id FROM requests WHERE seq = t.seq)";
const OF_COMPUTER: &str = "(SELECT tenant_id FROM journal_nodes WHERE node_id = t.computer_id)";
const OF_OWNER: &str = "coalesce((SELECT tenant_id FROM tills WHERE id = t.owner_id), t.owner_id)";

/// Each comes after those that it refers to.
pub(crate) const RECORDED: &[Table] = &[
    table("tenants", "rowid", "t.id").with_secret("credentials", "NULL"),
    table("tills", "rowid", OWN),
    // The folder's settings, under the nil id, belong to no node.
    Table { recorded_rows: "owner_id <> zeroblob(16)", ..table("settings", "owner_id, name", OF_OWNER) },
    table("computers", "rowid", OWN).with_secret("private_key", "NULL"),
    table("keepers", "id", OF_COMPUTER),
    table("holds", "rowid", OWN),
    table("unheld", "tenant_id, subject_id", OWN),
    table("edits", "tenant_id, subject", OWN),
    table("clashes", "seq", OWN),
    table("branch_links", "tenant_id, node_id, position, hash", OWN),
    table("branch_sales", "rowid", OWN),
    table("offices", "id", "t.id").with_secret("key", "NULL"),
    table("managed", "id", OWN),
    table("office_holds", "rowid", OWN),
    table("balances_elsewhere", "holder_id", OWN),
    table("transfers", "rowid", OWN),
    table("policies", "seq", OWN),
    table("audit", "seq", OWN),
    table("staff", "id", OWN).with_secret("pin_hash", "''"),
    table("api_keys", "seq", OWN).with_secret("hash", "id"),
    table("webhooks", "seq", OWN).with_secret("secret", "x''"),
    table("tax_table", "tenant_id, number, key", OWN),
    table("products", "rowid", OWN),
    table("barcodes", "rowid", OWN),
    table("variants", "rowid", OWN),
    table("pictures", "product_id", OF_PRODUCT),
    table("selling_rules", "rowid", OWN),
    table("rule_targets", "tenant_id, target, rule_id", OWN),
    table("customers", "id", OWN).with_secret("details", "'{}'"),
    table("gift_cards", "id", OWN),
    table("mail_servers", "id", "t.id").with_secret("password", "NULL"),
    table("payment_accounts", "id", OWN).with_secret("secrets", "NULL"),
    table("charges", "rowid", OWN),
    table("stagings", "tenant_id", OWN),
    table("staged_products", "seq", OWN),
    table("staged_barcodes", "rowid", OWN),
    table("staged_variants", "seq", OWN),
    table("suppliers", "rowid", OWN),
    table("supplier_items", "tenant_id, supplier_id, code, unit", OWN),
    table("goods_receipts", "rowid", OWN),
    table("goods_receipt_lines", "receipt_id, number", OF_RECEIPT),
    table("supplier_invoices", "receipt_id", OF_RECEIPT),
    table("stocktakes", "rowid", OWN),
    table("stocktake_lines", "stocktake_id, product_id", OF_STOCKTAKE),
    table("shifts", "seq", OF_TILL),
    table("cash_movements", "seq", OF_SHIFT),
    table("exceptions", "seq", OF_TILL),
    table("reports", "seq", OWN),
    table("sales", "seq", OWN),
    table("sale_lines", "sale_id, position", OF_SALE),
    table("sale_taxes", "sale_id, rate", OF_SALE),
    table("payments", "sale_id, position", OF_SALE),
    table("stock_movements", "seq", OF_PRODUCT),
    table("balance_movements", "seq", OWN),
    table("undecided_sales", "sale_id", OWN),
    table("notices", "sale_id", OF_SALE),
    table("outcomes", "seq", OF_SALE),
    table("reversals", "seq", OF_SALE),
    table("documents", "seq", OWN),
    table("revisions", "seq", OF_DOCUMENT),
    table("events", "seq", OF_DOCUMENT),
    table("skipped_numbers", "tenant_id, series, first", OWN),
    table("unlisted_codes", "document_id, code", OF_DOCUMENT),
    table("handed_over", "document_id", OF_DOCUMENT),
    table("interventions", "seq", OF_DOCUMENT),
    table("requests", "seq", OWN),
    table("batched", "document_id, request_seq", OF_DOCUMENT),
    table("replies", "seq", OF_REQUEST),
    table("entries", "seq", OWN),
    table("outages", "seq", OWN),
    table("counts", "tenant_id, name", OWN),
];

/// What ledgers with the same records agree on. A link's hash stands for its body, however that is stored.
pub(crate) const JOURNAL: &[Table] = &[table("links", "seq", OWN), table("journal_heads", "tenant_id", OWN)];

/// The tables behind the view `links`.
#[cfg(test)]
pub(crate) const LINKS: &[&str] = &["journal", "journal_kinds", "journal_nodes"];

/// Tables that hold nothing but secrets.
#[cfg(test)]
pub(crate) const SECRET: &[&str] = &["sign_ins"];

/// What only this node needs to carry on.
pub(crate) const WORKING: &[&str] =
    &["baskets", "parked_baskets", "print_jobs", "deliveries", "mails", "intents", "working_settings"];

/// The digest and the like, which a ledger makes from its other tables.
#[cfg(test)]
pub(crate) const DERIVED: &[&str] = &[
    "digests",
    "totals",
    "sale_search",
    "sold_movements",
    "secret_changes",
    "catalogue_editions",
    "queued_sales",
    "queue_depths",
];
