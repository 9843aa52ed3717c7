//! What a tax regime asks for, and how the link to its authority stands.

use sello_core::{Message, language::Language};
use sello_fiscal::{
    Edition, Rules,
    forms::{FieldKind, Settings},
};
use sello_shop::{LinkState, RegimeState, TaxTableState};
use serde::Serialize;
use utoipa::ToSchema;

use crate::wire::reader::say;

#[derive(Serialize, ToSchema)]
pub struct Regime {
    name: &'static str,
    title: String,
    forms: Vec<Form>,
    settings: Settings,
    /// The form whose rows a product's `tax_profile` names.
    product_form: Option<&'static str>,
    /// What a product's `tax_codes` may hold.
    product_fields: Vec<Field>,
    /// `/v1/regime/table` takes a published table.
    has_tax_table: bool,
    /// The name of the electronic invoice that `/v1/goods-receipts/file` reads, if there is one.
    supplier_invoice: Option<String>,
    notices: Vec<Notice>,
    /// A statement that the law wants within reach in the app, line by line.
    declaration: Vec<String>,
}

#[derive(Serialize, ToSchema)]
struct Form {
    name: &'static str,
    title: String,
    help: String,
    /// It has any number of rows, each named by its first field. Otherwise it has one.
    is_list: bool,
    fields: Vec<Field>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Field {
    name: &'static str,
    label: String,
    help: String,
    kind: FieldKind,
    required: bool,
    choices: Vec<Choice>,
    /// What a new row starts with. It counts only once the row is saved.
    suggestion: &'static str,
    /// It is still taken, but offered only in rows that have it.
    is_retired: bool,
}

#[derive(Serialize, ToSchema)]
struct Choice {
    value: &'static str,
    label: String,
}

#[derive(Serialize, ToSchema)]
pub struct CredentialsState {
    fields: Vec<Field>,
    /// Why the stored credentials cannot be unsealed, if they cannot.
    trouble: Option<String>,
}

/// What a till has to know to take a customer's details.
#[derive(Serialize, ToSchema)]
pub struct CustomerForm {
    /// What may stand in place of a tax id.
    id_types: Vec<IdType>,
    /// The two-letter codes that the authority takes, with spaces between them.
    countries: &'static str,
    needs_address: bool,
    /// How to write the address, or when it is needed.
    help: String,
}

#[derive(Serialize, ToSchema)]
struct IdType {
    value: &'static str,
    label: String,
    needs_country: bool,
}

#[derive(Serialize, ToSchema)]
pub struct TaxTable {
    title: String,
    help: String,
    /// Null until one is imported.
    edition: Option<Edition>,
    /// How many products for sale have a code that the table does not list.
    unlisted_products: usize,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Notice {
    code: &'static str,
    message: String,
    /// The shop is not ready to sell until this is put right.
    blocks: bool,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(tag = "state", rename_all = "snake_case")]
pub enum AuthorityLink {
    /// The first probe is still out.
    Checking,
    Up,
    Down {
        message: String,
    },
    CredentialsRefused {
        message: String,
    },
}

impl Regime {
    pub fn of(rules: Rules, state: RegimeState, language: Language) -> Self {
        let forms = rules.forms.iter().map(|form| Form {
            name: form.name,
            title: say(form.title, language),
            help: say(form.help, language),
            is_list: form.is_list,
            fields: Field::list(form.fields, language),
        });
        Self {
            name: rules.name,
            title: say(rules.title, language),
            forms: forms.collect(),
            settings: state.settings,
            product_form: rules.product_form,
            product_fields: Field::list(rules.product_fields, language),
            supplier_invoice: rules.supplier_invoices.map(|format| say(format.title(), language)),
            has_tax_table: rules.tax_table.is_some(),
            notices: Notice::list(state.notices, language),
            declaration: state.declaration,
        }
    }
}

impl Field {
    pub(super) fn list(fields: &[sello_fiscal::forms::Field], language: Language) -> Vec<Self> {
        fields.iter().map(|field| Self::of(field, language)).collect()
    }

    fn of(field: &sello_fiscal::forms::Field, language: Language) -> Self {
        let choices =
            field.choices.iter().map(|choice| Choice { value: choice.value, label: say(choice.label, language) });
        Self {
            name: field.name,
            label: say(field.label, language),
            help: field.help.map(|help| say(help, language)).unwrap_or_default(),
            kind: field.kind,
            required: field.required,
            choices: choices.collect(),
            suggestion: field.suggestion,
            is_retired: field.is_retired,
        }
    }
}

impl CredentialsState {
    pub fn of(rules: Rules, trouble: Option<Message>, language: Language) -> Self {
        Self {
            fields: Field::list(rules.credential_fields, language),
            trouble: trouble.map(|trouble| trouble.render(language)),
        }
    }
}

impl CustomerForm {
    pub fn of(form: sello_fiscal::CustomerForm, language: Language) -> Self {
        let id_types = form.id_types.iter().map(|id_type| IdType {
            value: id_type.value,
            label: say(id_type.label, language),
            needs_country: id_type.needs_country,
        });
        Self {
            id_types: id_types.collect(),
            countries: form.countries,
            needs_address: form.needs_address,
            help: form.help.map(|help| say(help, language)).unwrap_or_default(),
        }
    }
}

impl TaxTable {
    pub fn of(TaxTableState { format, edition, unlisted_products }: TaxTableState, language: Language) -> Self {
        Self { title: say(format.title(), language), help: say(format.help(), language), edition, unlisted_products }
    }
}

impl Notice {
    pub fn list(notices: Vec<sello_fiscal::Notice>, language: Language) -> Vec<Self> {
        let show =
            |sello_fiscal::Notice { code, message, blocks }| Self { code, message: message.render(language), blocks };
        notices.into_iter().map(show).collect()
    }
}

impl AuthorityLink {
    pub fn of(state: LinkState, language: Language) -> Self {
        match state {
            LinkState::Checking => Self::Checking,
            LinkState::Up => Self::Up,
            LinkState::Down(why) => Self::Down { message: why.render(language) },
            LinkState::CredentialsRefused(why) => Self::CredentialsRefused { message: why.render(language) },
        }
    }
}
