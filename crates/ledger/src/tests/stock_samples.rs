//! The sample shop's suppliers, deliveries and stocktakes.

use sello_core::{
    cost::Cost,
    money::{Money, Quantity},
    stock::{BilledLine, LossReason},
};

use crate::{tests::samples::*, *};

impl Shop {
    pub fn supplier(&self) -> Supplier {
        Supplier { id: self.id(20, 1), name: "Demo Farms".into(), tax_id: "DEMO-2".into(), ..Supplier::default() }
    }

    pub fn delivery(&self, number: u32) -> GoodsReceipt {
        GoodsReceipt {
            id: self.id(21, number),
            supplier_id: Some(self.supplier().id),
            reference: number.to_string(),
            source_key: Some(format!("key {number}")),
            invoice_total: Some(Money(2_400)),
            warnings: vec![words()],
            opened: Signed { by: ana(), at: at(9) },
            received: None,
            version: 0,
        }
    }

    pub fn stocktake(&self) -> Stocktake {
        let opened = Signed { by: ana(), at: at(9) };
        let state = StocktakeState::Open;
        Stocktake {
            id: self.id(22, 1),
            name: "Spring".into(),
            category: None,
            opened,
            state,
            files: vec![],
            version: 0,
        }
    }

    pub fn counted(&self, number: u32) -> CountedLine {
        CountedLine {
            product_id: self.product(number).id,
            counted: Quantity(3_000),
            expected: Quantity(4_000),
            cost: Some(Cost(20_000)),
            reason: Some(LossReason::Damaged),
            counted_at: at(9),
            counted_by: ana(),
            last_file: None,
            is_overtaken: false,
        }
    }

    pub fn keep_stock(&self, tx: &Write) -> Result<()> {
        let (supplier, product_id) = (self.supplier(), self.product(1).id);
        tx.save_supplier(&supplier)?;
        let item = SupplierItem { code: "A1".into(), unit: "CX".into(), product_id, units: 12.into() };
        tx.learn_supplier_items(supplier.id, vec![item])?;

        let billed = ReceiptLine {
            product_id: Some(product_id),
            unit_cost: Some(Cost(20_000)),
            billed: Some(BilledLine { code: "A1".into(), charged: Some(Money(2_400)), ..BilledLine::of(1.into()) }),
            units: Some(12.into()),
            dearer: Some(Dearer { cost_before: Cost(10_000), cost_after: Cost(15_000), price: Money(300) }),
            ..ReceiptLine::new(1, Quantity(12_000))
        };
        for delivery in [self.delivery(1), self.delivery(2)] {
            tx.save_goods_receipt(&delivery)?;
            tx.save_receipt_lines(delivery.id, &[billed.clone(), ReceiptLine::new(2, Quantity::ONE)])?;
            tx.keep_supplier_invoice(delivery.id, "<invoice/>")?;
        }
        tx.remove_receipt_line(self.delivery(1).id, 2)?;
        tx.remove_goods_receipt(self.delivery(2).id)?;

        let stocktake = self.stocktake();
        tx.save_stocktake(&stocktake)?;
        tx.save_counted_line(stocktake.id, &self.counted(1))?;
        tx.save_counted_line(stocktake.id, &self.counted(2))?;
        tx.remove_counted_line(stocktake.id, self.product(2).id)?;
        let loss = StockMovement::new(MovementKind::Loss, Quantity(-1_000), words(), &ana(), at(9));
        tx.add_stock_movement(
            product_id,
            &StockMovement { cost: Some(Cost(20_000)), reason: Some(LossReason::Expired), ..loss },
        )
    }
}
