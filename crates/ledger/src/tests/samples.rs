//! A shop with fixed ids and times, so that its records are the same bytes in every run.

use std::collections::BTreeMap;

use chrono::TimeDelta;
use sello_core::{
    Message,
    actor::{Actor, Agent},
    audit::AuditEvent,
    document::{Document, Purpose, Reason, Stamp, State},
    exception::Exception,
    exchange::Operation,
    language::Language,
    money::{Currency, Money, Percent, Quantity},
    policy::{Cause, Outcome, Policy},
    pricing::{LineAmounts, Prices, TaxLine},
    report::{Drawer, Report, figures},
    sale::{Customer, Environment, Issuer, RefundOf, Sale, SoldLine},
    tender::{Method, Payment},
};
use uuid::Uuid;

use crate::*;

pub const ALL: Page = Page { limit: 1_000, offset: 0 };
pub const SECRET: &str = "never in the journal";

pub fn at(second: i64) -> Time {
    Time::from_timestamp(1_800_000_000 + second, 0).unwrap()
}

pub fn ana() -> Actor {
    Agent::Staff { id: Uuid::from_u128(7), name: "Ana".into() }.into()
}

pub fn words() -> Message {
    Message::verbatim("Words")
}

fn issuer() -> Issuer {
    Issuer { name: "Corner Market".into(), tax_id: "DEMO-000001".into(), address: "12 Example Street, Madrid".into() }
}

#[derive(Clone)]
pub struct Shop {
    pub ledger: TenantLedger,
    pub number: u128,
}

impl Shop {
    /// It has a till, a policy and five products.
    pub fn open(ledger: &Ledger, number: u128) -> Self {
        let shop = Self { ledger: ledger.of_tenant(Uuid::from_u128(number << 64)), number };
        let profile = TenantProfile {
            id: shop.ledger.id(),
            regime: "demo".into(),
            environment: Environment::Sandbox,
            currency: Currency::EUR,
            prices: Prices::IncludeTax,
            cash_step: Money(0),
            time_zone: chrono_tz::Europe::Madrid,
            language: Language::English,
            issuer: issuer(),
            sealed_credentials: Some(SECRET.into()),
        };
        let set_up = |folder: &FolderWrite| {
            let tx = folder.add_tenant(&profile, shop.node_id())?;
            tx.save_till(&Till { id: shop.till_id(), name: "Till 1".into(), series: "T1".into(), series_number: 1 })?;
            tx.add_policy(&Policy::default(), &Agent::Default.into(), at(0))?;
            for number in 0..5 {
                tx.save_product(&shop.product(number), at(0))?;
            }
            Ok::<_, Error>(())
        };
        ledger.write(set_up).unwrap();
        shop
    }

    pub fn id(&self, sort: u128, number: u32) -> Uuid {
        Uuid::from_u128(self.number << 64 | sort << 32 | u128::from(number))
    }

    pub fn node_id(&self) -> Uuid {
        self.id(1, 0)
    }

    pub fn till_id(&self) -> Uuid {
        self.id(2, 0)
    }

    pub fn read<T>(&self, work: impl FnOnce(&Read) -> Result<T>) -> T {
        self.ledger.read(work).unwrap()
    }

    pub fn write<T>(&self, work: impl FnOnce(&Write) -> Result<T>) -> T {
        self.ledger.write(work).unwrap()
    }

    pub fn product(&self, number: u32) -> Product {
        Product {
            sku: format!("1000{number}"),
            name: format!("Ground coffee {number}"),
            category: "Pantry".into(),
            price: Some(Money(110)),
            tax: Percent::from_millionths(100_000).unwrap(),
            tax_profile: "usual".into(),
            tax_codes: BTreeMap::from([("ncm".into(), "09012100".into())]),
            low_stock: Quantity(2_000),
            ..Product::blank(self.id(3, number))
        }
    }

    pub fn sale(&self, number: u32, lines: u32) -> Sale {
        let line = |number| {
            let product = self.product(number);
            SoldLine {
                returns_line: None,
                product_id: Some(product.id),
                barcode: Some("8400000000017".into()),
                description: product.name,
                quantity: Quantity::ONE,
                by_weight: false,
                unit_price: Money(113),
                tax: product.tax,
                amounts: LineAmounts {
                    gross: Money(113),
                    discount: Money(2),
                    basket_discount: Money(1),
                    total: Money(110),
                },
                savings: Vec::new(),
                note: String::new(),
            }
        };
        let count = i64::from(lines);
        Sale {
            id: self.id(4, number),
            tenant_id: self.ledger.id(),
            till_id: self.till_id(),
            sold_at: at(number.into()),
            time_is_estimate: false,
            currency: Currency::EUR,
            prices: Prices::IncludeTax,
            lines: (0..lines).map(line).collect(),
            taxes: vec![TaxLine { percent: self.product(0).tax, net: Money(100 * count), tax: Money(10 * count) }],
            payments: vec![Payment::new(Method::Cash, Money(1_000))],
            total: Money(110 * count),
            rounding: Money(0),
            change: Money(1_000 - 110 * count),
            note: String::new(),
            refund_of: None,
            customer_id: None,
        }
    }

    pub fn origin(&self, number: u32, shift_seq: Option<i64>) -> Origin {
        Origin {
            policy_version: 1,
            sold_by: ana(),
            at_till: true,
            idempotency_key: self.id(5, number).to_string(),
            fingerprint: vec![9; 32],
            shift_seq,
        }
    }

    pub fn document(&self, number: u32) -> Document {
        Document {
            id: self.id(6, number),
            tenant_id: self.ledger.id(),
            sale_id: self.id(4, number),
            regime: "demo".into(),
            environment: Environment::Sandbox,
            series: "T1".into(),
            ordinal: number,
            number: format!("T1-{number:06}"),
            state: State::NotSubmitted { doubted: false },
            submitted_at: None,
            error: None,
            retry_count: 0,
            purpose: Purpose::Sale,
            supersedes: None,
        }
    }

    pub fn revision(&self, sale: &Sale, content: &[u8]) -> Revision {
        Revision {
            revision: 1,
            issuer: issuer(),
            descriptions: sale.lines.iter().map(|line| line.description.clone()).collect(),
            customer: None,
            content: content.to_vec(),
            made_by: ana(),
            at: sale.sold_at,
            form: RevisionForm::Ordinary,
            link: None,
        }
    }

    pub fn sent(&self, body: &[u8]) -> Sent {
        let headers =
            [("content-type", "application/json"), ("user-agent", "Sello/0.1.0"), ("authorization", "[masked]")];
        Sent {
            operation: Operation::Submit,
            method: "POST".into(),
            url: format!("http://demo-authority.localhost/sandbox/tenants/{}/documents", self.ledger.id()),
            headers: headers.map(|(name, value)| (name.into(), value.into())).into(),
            body: body.to_vec(),
            at: at(1),
        }
    }

    pub fn received(&self, body: &[u8]) -> Received {
        let headers = vec![("content-type".into(), "application/json".into())];
        Received { status: Some(201), headers, body: Some(body.to_vec()), error: None, at: at(2) }
    }

    pub fn entry(&self, number: u32) -> Entry {
        Entry {
            id: self.id(7, number),
            tenant_id: self.ledger.id(),
            sale_id: self.id(4, number),
            document_id: self.id(6, number),
            status: EntryStatus::Pending,
            attempt: 1,
            next_retry_at: Some(at(60)),
            last_error: Some(words()),
            created_at: at(3),
            updated_at: at(4),
        }
    }

    pub fn webhook(&self, number: u32) -> Webhook {
        Webhook {
            id: self.id(8, number),
            url: "https://shop.example/hook".into(),
            events: vec![WebhookEvent::Completed],
            sealed_secret: SECRET.into(),
            created_at: at(0),
        }
    }

    pub fn member(&self, number: u32) -> StaffMember {
        StaffMember {
            id: self.id(9, number),
            name: format!("Ana {number}"),
            role: Role::Manager,
            pin_hash: SECRET.into(),
        }
    }

    pub fn count(&self) -> StockMovement {
        StockMovement::new(MovementKind::Count, Quantity(48_000), words(), &ana(), at(0))
    }

    pub fn staged(&self, number: u32) -> StagedProduct {
        StagedProduct {
            new_barcodes: vec![(format!("CODE{number}"), 1)],
            stock_change: Quantity(5_000),
            ..Product { price: Some(Money(999)), ..self.product(number) }.into()
        }
    }

    /// A sale that is stamped at the counter, in its two commits.
    pub fn sell(&self, sale: &Sale, number: u32, shift_seq: Option<i64>, content: &[u8], reply: &[u8]) {
        let mut document = self.document(number);
        let request = self.write(|tx| {
            tx.add_sale(sale, &self.origin(number, shift_seq))?;
            tx.add_document(&document, &self.revision(sale, content))?;
            document.state = State::Submitted { doubted: false };
            document.submitted_at = Some(at(1));
            tx.advance_document(&document, "sending", at(1))?;
            tx.add_request(&[document.id], &self.sent(content))
        });
        let stamp = Stamp { authority_id: "000000017".into(), code: "5tAmP".repeat(13), ..Stamp::default() };
        document.state = State::Accepted { stamp, cancel_refused: None };
        let decision =
            Decision { outcome: Outcome::Stamped, cause: None, policy_version: 1, approved_by: None, at: at(2) };
        self.write(|tx| {
            tx.add_reply(request, &self.received(reply))?;
            tx.advance_document(&document, "stamped", at(2))?;
            tx.add_decision(sale, &decision)
        });
    }

    /// Makes every kind of record, and leaves a row in every recorded table.
    pub fn do_everything(&self) {
        self.write(|tx| self.manage(tx));
        let shift = self.write(|tx| tx.add_shift(self.till_id(), Money(5_000), &ana(), at(0)));
        self.sell(&self.sale(1, 2), 1, Some(shift.seq), b"<document/>", b"<stamp/>");
        self.write(|tx| self.refund_offline(tx, &shift));
        self.write(|tx| self.close(tx, &shift));
        self.write(|tx| tx.succeed_as(self.id(99, 0)).and_then(|()| tx.retire_predecessors()));
        self.write(|tx| self.trade(tx));
        self.write(|tx| self.keep_stock(tx));
        self.write(|tx| self.take_a_card(tx));
        self.write(|tx| self.import(tx));
    }

    fn manage(&self, tx: &Write) -> Result<()> {
        tx.describe_tenant(&issuer(), chrono_tz::Europe::Lisbon, Language::English)?;
        tx.set_environment(Environment::Sandbox)?;
        tx.set_cash_step(Money(5))?;
        tx.set_credentials(SECRET.as_bytes())?;
        tx.set_setting("till_rules", &[15])?;
        tx.set_till_setting(self.till_id(), "printer", &"usb")?;
        tx.set_setting("setting_up", &true)?;
        tx.clear_setting("setting_up")?;
        tx.set_working_setting("clock", &SECRET)?;
        tx.set_till_working_setting(self.till_id(), "wrong_pins", &SECRET)?;
        for number in 0..2 {
            tx.save_staff(&self.member(number))?;
            tx.save_webhook(&self.webhook(number))?;
            let key = ApiKey {
                id: self.id(10, number),
                tenant_id: self.ledger.id(),
                environment: Environment::Sandbox,
                till_id: Some(self.till_id()),
                name: "Tablet".into(),
                access: KeyAccess::Full,
                ends_with: "f96f".into(),
                created_at: at(0),
                revoked_at: None,
            };
            tx.add_api_key(&key, format!("{SECRET}{}", key.id).as_bytes())?;
            tx.add_barcode(self.product(0).id, &format!("BAR{number}"))?;
        }
        tx.remove_staff(self.member(0).id)?;
        tx.remove_webhook(self.webhook(0).id)?;
        tx.revoke_api_key(self.id(10, 0), at(9))?;
        tx.remove_barcode(self.product(0).id, "BAR0")?;
        tx.add_stock_movement(self.product(0).id, &self.count())?;
        for percent in ["4", "5"] {
            tx.add_to_next_tax_table("09012100", &BTreeMap::from([("federal".into(), percent.into())]))?;
            tx.switch_to_next_tax_table()?;
        }
        while tx.trim_unused_tax_tables()? {}
        tx.add_audit(&AuditRecord { actor: ana(), event: AuditEvent::KeyCreated { name: "Tablet".into() }, at: at(0) })
    }

    fn refund_offline(&self, tx: &Write, shift: &Shift) -> Result<()> {
        let mut refund = self.sale(2, 1).taken_back();
        refund.lines[0].returns_line = Some(0);
        refund.refund_of = Some(RefundOf { sale_id: self.id(4, 1), restock: true });
        refund.payments = vec![Payment {
            method: Method::Card,
            amount: refund.total,
            reference: Some("slip 4".into()),
            kind: Some("debit".into()),
            draw: None,
            charge: None,
        }];
        let approved = Actor { agent: Agent::Window, approved_by: Some(ana().agent) };
        tx.add_sale(&refund, &Origin { sold_by: approved, ..self.origin(2, Some(shift.seq)) })?;
        let document = Document { purpose: Purpose::Refund, ..self.document(2) };
        let revision = Revision {
            customer: Some(Customer { tax_id: "12345678Z".into(), ..Customer::default() }),
            link: Some(ChainLink { chain: format!("chain {}", self.number), follows: "start".into() }),
            ..self.revision(&refund, b"<refund/>")
        };
        tx.add_document(&document, &revision)?;
        let request = tx.add_request(&[self.id(6, 1), document.id], &self.sent(b"<batch/>"))?;
        tx.add_reply(request, &Received { status: None, body: None, error: Some(words()), ..self.received(b"") })?;
        let error = Some(Reason::new("timeout", words()));
        tx.advance_document(&Document { error, submitted_at: Some(at(1)), ..document.clone() }, "unsent", at(3))?;
        tx.start_outage(&words(), at(3))?;
        tx.end_outage(at(4))?;
        tx.start_outage(&words(), at(5))?;
        let decision = Decision {
            outcome: Outcome::Pending,
            cause: Some(Cause::Offline),
            policy_version: 1,
            approved_by: Some(ana().agent),
            at: at(3),
        };
        tx.add_decision(&refund, &decision)?;
        tx.save_entry(&self.entry(2))?;
        tx.shift_entries(TimeDelta::seconds(5))?;
        tx.hasten_entries(at(10), at(20))?;
        tx.count_retry(document.id)?;
        tx.add_notice(&refund)?;
        tx.dismiss_notice(refund.id)?;
        tx.add_notice(&refund)?;
        tx.hand_over(document.id)?;
        tx.forget_hand_over(document.id)?;
        tx.hand_over(document.id)?;
        tx.count_unlisted_code(document.id, "998")?;
        tx.forget_unlisted_codes(document.id)?;
        tx.count_unlisted_code(document.id, "999")?;
        let action = InterventionKind::LeftToAccountant;
        tx.add_intervention(document.id, &Intervention { action, reason: "Stuck".into(), by: ana(), at: at(6) })?;
        tx.add_reversal(&refund, &Reversal { reason: words(), by: ana(), shift_seq: Some(shift.seq), at: at(7) })?;

        let undecided = self.sale(3, 1);
        tx.add_sale(&undecided, &self.origin(3, None))?;
        tx.add_document(&self.document(3), &self.revision(&undecided, b"<document/>"))?;
        tx.continue_series("T1", 50)?;
        tx.continue_series("T1", 40)
    }

    fn close(&self, tx: &Write, shift: &Shift) -> Result<()> {
        let movement = CashMovement { amount: Money(-500), reason: "Milk".into(), made_by: ana(), at: at(8) };
        tx.add_cash_movement(shift, &movement)?;
        tx.add_exception(self.till_id(), Exception::NoSale, Money(0), &ana(), at(8))?;
        let drawer = Drawer {
            unsettled_charges: Vec::new(),
            float: shift.float,
            movements: Vec::new(),
            counted: None,
            exceptions: Vec::new(),
            dealings: Vec::new(),
        };
        let report = Report {
            id: self.id(11, 0),
            z_number: None,
            shop_name: "Corner Market".into(),
            till_name: "Till 1".into(),
            environment: Environment::Sandbox,
            opened_by: ana(),
            opened_at: at(0),
            made_by: ana(),
            made_at: at(9),
            figures: figures(&[], &drawer, Currency::EUR).unwrap(),
        };
        tx.add_report(shift, &report)
    }

    /// One import is dropped, and the next is left live and half folded.
    fn import(&self, tx: &Write) -> Result<()> {
        tx.open_staging(MovementKind::Count, &words(), &ana(), at(10))?;
        tx.stage(&self.staged(5), at(10))?;
        tx.stage_variant(self.product(5).id, None)?;
        while tx.clear_next_staged()? {}
        tx.open_staging(MovementKind::Count, &words(), &ana(), at(11))?;
        tx.stage(&self.staged(6), at(11))?;
        tx.stage(&self.staged(0), at(11))?;
        tx.stage_variant(self.product(0).id, None)?;
        tx.switch_staging_live()?;
        tx.clear_next_staged()?;
        Ok(())
    }
}
