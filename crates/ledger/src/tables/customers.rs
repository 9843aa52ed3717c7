//! The customer list.

use rusqlite::ToSql;
use sello_core::{money::Money, text};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    error::Result,
    handles::Read,
    page::{Listed, Page},
    row::Row,
    sql::{Columns, Mapped, first},
    tables::balances::HELD_BY_HOLDER,
};

/// More words than this tell no two people apart.
const SEARCH_WORDS: usize = 8;
const SEARCHED: &str = "details ->> 'search'";

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ListedCustomer {
    pub id: Uuid,
    /// The most that they may owe.
    pub credit_limit: Money,
    pub is_erased: bool,
    pub details: PersonalDetails,
}

/// All that can be erased. What is not known is empty.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct PersonalDetails {
    pub name: String,
    pub phone: String,
    pub email: String,
    pub tax_id: String,
    pub state_registration: String,
    pub address: String,
    pub note: String,
}

#[derive(Serialize)]
pub(crate) struct StoredDetails<'a> {
    #[serde(flatten)]
    details: &'a PersonalDetails,
    /// It starts with the name, so it orders the list too.
    search: String,
}

impl PersonalDetails {
    pub fn phone_digits(&self) -> String {
        self.phone.chars().filter(char::is_ascii_digit).collect()
    }
}

impl<'a> StoredDetails<'a> {
    pub(crate) fn of(details: &'a PersonalDetails) -> Self {
        let PersonalDetails { name, phone, email, tax_id, .. } = details;
        Self { search: searchable(&format!("{name} {} {email} {tax_id}", phone.replace(' ', ""))), details }
    }
}

/// A number is found with or without its punctuation.
fn searchable(words: &str) -> String {
    text::fold(words).replace(['.', '-', '/', '(', ')', '+'], "")
}

fn customer(row: &Row) -> Mapped<ListedCustomer> {
    Ok(ListedCustomer {
        id: row.get("id")?,
        credit_limit: row.money("credit_limit")?,
        is_erased: row.get("erased")?,
        details: row.json("details")?,
    })
}

impl Read<'_> {
    pub fn customer(&self, id: Uuid) -> Result<Option<ListedCustomer>> {
        self.find("SELECT * FROM customers WHERE tenant_id = ? AND id = ?", [self.tenant_id, id], customer)
    }

    /// Those who were not erased, by name; or only those who owe, the largest debt first.
    pub fn customers(&self, words: &str, only_owing: bool, page: Page) -> Result<Listed<ListedCustomer>> {
        let words = searchable(words);
        let words: Vec<&str> = words.split_whitespace().take(SEARCH_WORDS).collect();
        let (mut source, order) = match only_owing {
            true => {
                (format!("customers JOIN ({HELD_BY_HOLDER}) ON holder_id = id AND held < 0"), "held, id".to_owned())
            }
            false => ("customers".to_owned(), format!("{SEARCHED}, customers.rowid")),
        };
        source += " WHERE tenant_id = ?1 AND erased = 0";
        let mut values: Vec<&dyn ToSql> = vec![&self.tenant_id];
        for word in &words {
            source += &format!(" AND instr({SEARCHED}, ?)");
            values.push(word);
        }
        self.page(&source, &order, &values, page, customer)
    }

    pub fn customer_count(&self) -> Result<usize> {
        let sql = "SELECT count(*) FROM customers WHERE tenant_id = ? AND erased = 0";
        Ok(self.one(sql, [self.tenant_id], first::<u32>)? as usize)
    }

    pub fn has_customers(&self) -> Result<bool> {
        self.one("SELECT EXISTS (SELECT 1 FROM customers WHERE tenant_id = ? AND erased = 0)", [self.tenant_id], first)
    }
}
