//! The name and version under which the journal keeps each kind of record.

use crate::{
    chained::Anchor,
    error::Result,
    handles::Read,
    recall::Recall,
    record::{Record, RecordKind},
    records::{
        access, audit, balances, branches, charges, computers, customers, document_marks, documents, exchanges,
        goods_receipts, holds, mail_servers, nodes, office, outcomes, payment_accounts, products, queue, sales,
        selling_rules, settings, shifts, snapshot, stagings, stock, stocktakes, suppliers, tax_table, tenants,
        transfers,
    },
};

macro_rules! kinds {
    (
        stored { $($name:literal, $version:literal: $type:ty;)+ }
        recalled { $($recalled_name:literal, $recalled_version:literal: $recalled_type:ty;)+ }
    ) => {
        $(impl RecordKind for $type {
            const NAME: &'static str = $name;
            const VERSION: u32 = $version;
            const IS_RECALLED: bool = false;
        })+

        $(impl RecordKind for $recalled_type {
            const NAME: &'static str = $recalled_name;
            const VERSION: u32 = $recalled_version;
            const IS_RECALLED: bool = true;
        })+

        /// `None` for a kind or version that this release does not know.
        pub(crate) fn decode(kind: &str, version: u32, fields: &[u8]) -> Result<Option<Box<dyn Record>>> {
            Ok(match (kind, version) {
                $(($name, $version) => Some(Box::new(serde_json::from_slice::<$type>(fields)?)),)+
                $(($recalled_name, $recalled_version) => Some(Box::new(serde_json::from_slice::<$recalled_type>(fields)?)),)+
                _ => None,
            })
        }

        /// The fields of the record that made a row. `None` for a kind or version that is not read from its rows.
        pub(crate) fn recall(kind: &str, version: u32, db: &Read, anchor: Anchor) -> Result<Option<Vec<u8>>> {
            Ok(match (kind, version) {
                $(($recalled_name, $recalled_version) => Some(serde_json::to_vec(&<$recalled_type>::recall(db, anchor)?)?),)+
                _ => None,
            })
        }

        #[cfg(test)]
        pub(crate) const KINDS: &[&str] = &[$($name,)+ $($recalled_name,)+];
    };
}

// A released line stays for good, and in its list. A record that changes its fields or its meaning gets a new type and
// version. The journal keeps no fields of the kinds in the second list, since their append-only rows hold them all.
kinds! {
    stored {
        "staff_saved", 1: access::StaffSaved;
        "staff_removed", 1: access::StaffRemoved;
        "key_added", 1: access::KeyAdded;
        "key_revoked", 1: access::KeyRevoked;
        "webhook_added", 1: access::WebhookAdded;
        "webhook_removed", 1: access::WebhookRemoved;
        "audited", 1: audit::Audited;
        "exception_made", 1: audit::ExceptionMade;
        "intervened", 1: audit::Intervened;
        "gift_card_issued", 1: balances::GiftCardIssued;
        "branch_kept", 1: branches::BranchKept;
        "charge_saved", 1: charges::ChargeSaved;
        "computer_joined", 1: computers::ComputerJoined;
        "computer_retired", 1: computers::ComputerRetired;
        "home_promoted", 1: computers::HomePromoted;
        "roll_answered", 1: computers::RollAnswered;
        "listener_set", 1: computers::ListenerSet;
        "till_taken", 1: computers::TillTaken;
        "work_adopted", 1: computers::WorkAdopted;
        "customer_saved", 1: customers::CustomerSaved;
        "customer_erased", 1: customers::CustomerErased;
        "retry_counted", 1: document_marks::RetryCounted;
        "code_drawn", 1: document_marks::CodeDrawn;
        "codes_forgotten", 1: document_marks::CodesForgotten;
        "handed_over", 1: document_marks::HandedOver;
        "hand_over_forgotten", 1: document_marks::HandOverForgotten;
        "series_continued", 1: documents::SeriesContinued;
        "receipt_saved", 1: goods_receipts::ReceiptSaved;
        "receipt_removed", 1: goods_receipts::ReceiptRemoved;
        "receipt_lines_set", 1: goods_receipts::ReceiptLinesSet;
        "invoice_kept", 1: goods_receipts::InvoiceKept;
        "hold_asked", 1: holds::HoldAsked;
        "hold_granted", 1: holds::HoldGranted;
        "hold_released", 1: holds::HoldReleased;
        "basket_taken", 1: holds::BasketTaken;
        "spent_unheld", 1: holds::SpentUnheld;
        "mail_server_set", 1: mail_servers::MailServerSet;
        "mail_server_removed", 1: mail_servers::MailServerRemoved;
        "node_succeeded", 1: nodes::NodeSucceeded;
        "predecessors_retired", 1: nodes::PredecessorsRetired;
        "enrolment_saved", 1: office::EnrolmentSaved;
        "office_left", 1: office::OfficeLeft;
        "managed_saved", 1: office::ManagedSaved;
        "managed_released", 1: office::ManagedReleased;
        "office_hold_asked", 1: office::OfficeHoldAsked;
        "office_hold_granted", 1: office::OfficeHoldGranted;
        "office_hold_ended", 1: office::OfficeHoldEnded;
        "balance_heard", 1: office::BalanceHeard;
        "sale_reversed", 1: outcomes::SaleReversed;
        "notice_added", 1: outcomes::NoticeAdded;
        "notice_dismissed", 1: outcomes::NoticeDismissed;
        "payment_account_saved", 1: payment_accounts::PaymentAccountSaved;
        "payment_account_removed", 1: payment_accounts::PaymentAccountRemoved;
        "product_saved", 1: products::ProductSaved;
        "barcode_added", 1: products::BarcodeAdded;
        "barcode_removed", 1: products::BarcodeRemoved;
        "pack_set", 1: products::PackSet;
        "variant_set", 1: products::VariantSet;
        "picture_set", 1: products::PictureSet;
        "entry_saved", 1: queue::EntrySaved;
        "entries_shifted", 1: queue::EntriesShifted;
        "entries_hastened", 1: queue::EntriesHastened;
        "outage_started", 1: queue::OutageStarted;
        "outage_ended", 1: queue::OutageEnded;
        "rule_saved", 1: selling_rules::RuleSaved;
        "rule_removed", 1: selling_rules::RuleRemoved;
        "setting_set", 1: settings::SettingSet;
        "setting_cleared", 1: settings::SettingCleared;
        "policy_set", 1: settings::PolicySet;
        "shift_opened", 1: shifts::ShiftOpened;
        "cash_moved", 1: shifts::CashMoved;
        "report_made", 1: shifts::ReportMade;
        "staging_opened", 1: stagings::StagingOpened;
        "product_staged", 1: stagings::ProductStaged;
        "staging_switched", 1: stagings::StagingSwitched;
        "staged_folded", 1: stagings::StagedFolded;
        "staged_copied", 1: stagings::StagedCopied;
        "staged_dropped", 1: stagings::StagedDropped;
        "staging_closed", 1: stagings::StagingClosed;
        "variant_staged", 1: stagings::VariantStaged;
        "staged_variant_cleared", 1: stagings::StagedVariantCleared;
        "stocktake_saved", 1: stocktakes::StocktakeSaved;
        "product_counted", 1: stocktakes::ProductCounted;
        "count_removed", 1: stocktakes::CountRemoved;
        "supplier_saved", 1: suppliers::SupplierSaved;
        "supplier_items_learnt", 1: suppliers::SupplierItemsLearnt;
        "tax_row_added", 1: tax_table::TaxRowAdded;
        "tax_rows_dropped", 1: tax_table::TaxRowsDropped;
        "tenant_added", 1: tenants::TenantAdded;
        "tenant_described", 1: tenants::TenantDescribed;
        "environment_set", 1: tenants::EnvironmentSet;
        "cash_step_set", 1: tenants::CashStepSet;
        "till_saved", 1: tenants::TillSaved;
        "transfer_saved", 1: transfers::TransferSaved;
    }
    recalled {
        "balance_moved", 1: balances::BalanceMoved;
        "provider_asked", 1: charges::ProviderAsked;
        "document_minted", 1: documents::DocumentMinted;
        "revision_added", 1: documents::RevisionAdded;
        "document_advanced", 1: documents::DocumentAdvanced;
        "request_sent", 1: exchanges::RequestSent;
        "reply_received", 1: exchanges::ReplyReceived;
        "sale_decided", 1: outcomes::SaleDecided;
        "sale_made", 1: sales::SaleMade;
        "snapshot", 1: snapshot::Snapshot;
        "stock_moved", 1: stock::StockMoved;
    }
}
