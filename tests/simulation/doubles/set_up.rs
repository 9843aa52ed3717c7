//! A shop of each regime that is ready to sell.

use std::sync::{Arc, LazyLock};

use sello_core::sale::{Environment, Issuer};
use sello_shop::{DataFolder, Manager, NewTenant, Tenant};
use serde_json::{Value, from_value, json};

use super::pki::{PASSWORD, SHOP};

#[derive(Clone, Copy)]
pub struct Sample {
    pub regime: &'static str,
    pub tax_id: &'static str,
    pub customers_id: &'static str,
    /// Each form's row, by the form's name.
    pub forms: fn() -> Value,
}

pub const DEMO: Sample = Sample { regime: "demo", tax_id: "K1", customers_id: "C1", forms: || json!({}) };

pub const BRAZIL: Sample = Sample {
    regime: "br-nfce",
    tax_id: "11.222.333/0001-81",
    customers_id: "123.456.789-09",
    forms: || {
        json!({
            "registration": {"state": "RS", "state_registration": "0963233556", "crt": "1", "street": "Rua da Praia",
                "number": "100", "district": "Centro", "city": "Porto Alegre", "city_code": "4314902",
                "postcode": "90010-000", "open_item_profile": "Geral"},
            "tax_profiles": {"name": "Geral", "ncm": "2106.90.90", "cfop": "5102", "icms": "102"},
        })
    },
};

pub const SPAIN: Sample = Sample {
    regime: "es-verifactu",
    tax_id: "89890001K",
    customers_id: "12345678Z",
    forms: || json!({"registration": {"tax": "IVA", "certificate_kind": "personal", "ticket_limit": "3000"}}),
};

/// Runs a step that waits for nothing while the shop has no workers.
fn at_once<T>(step: impl Future<Output = T>) -> T {
    let polled = std::pin::pin!(step).poll(&mut std::task::Context::from_waker(std::task::Waker::noop()));
    let std::task::Poll::Ready(value) = polled else { panic!("the shop has workers") };
    value
}

pub fn manager() -> Manager {
    Manager::command_line()
}

pub fn fill(tenant: &Arc<Tenant>, form: &str, row: &Value) {
    at_once(tenant.regime_forms.save_row(
        form,
        &from_value(row.clone()).unwrap(),
        sello_shop::RowWrite::AddOrReplace,
        &manager(),
    ))
    .unwrap();
}

impl Sample {
    pub fn open(&self, shop: &Arc<DataFolder>) -> Arc<Tenant> {
        self.open_in(shop, Environment::Sandbox, "Calle Mayor 1")
    }

    pub fn open_in(&self, shop: &Arc<DataFolder>, environment: Environment, address: &str) -> Arc<Tenant> {
        static FILE: LazyLock<String> = LazyLock::new(|| SHOP.file());
        let issuer = Issuer { name: "Kiosk & Café".into(), tax_id: self.tax_id.into(), address: address.into() };
        let regime = self.regime.into();
        let new = NewTenant { issuer, regime, environment, time_zone: String::new(), language: Default::default() };
        let tenant = shop.add_tenant(&new).unwrap();
        // A registration names a tax profile, which must be there first.
        let forms = (self.forms)();
        let mut rows = Vec::from_iter(forms.as_object().unwrap());
        rows.sort_by_key(|(form, _)| *form == "registration");
        rows.into_iter().for_each(|(form, row)| fill(&tenant, form, row));
        if self.regime != DEMO.regime {
            let typed = from_value(json!({"certificate": *FILE, "password": PASSWORD})).unwrap();
            at_once(tenant.credentials.set(&typed, &manager())).unwrap();
        }
        tenant
    }
}
