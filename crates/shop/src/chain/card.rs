//! What the shop tells its office of itself.

use std::sync::Arc;

use derive_new::new;
use sello_engine::{AuthorityLink, Series};
use sello_fiscal::Notice;
use sello_runtime::{Result, Store};

use crate::{
    link::{ShopCard, ShopNotice},
    status::Monitor,
};

#[derive(new)]
pub(super) struct Cards {
    store: Store,
    monitor: Arc<Monitor>,
    series: Arc<Series>,
    link: Arc<AuthorityLink>,
}

impl Cards {
    pub fn now(&self) -> Result<ShopCard> {
        let notice = |Notice { code, message, blocks }| ShopNotice { code: code.into(), message, blocks };
        self.store.read_long(|db| {
            let profile = db.profile()?;
            Ok(ShopCard {
                name: profile.issuer.name,
                tax_id: profile.issuer.tax_id,
                regime: profile.regime,
                environment: profile.environment,
                currency: profile.currency.code().into(),
                time_zone: profile.time_zone.name().into(),
                release: env!("CARGO_PKG_VERSION").into(),
                node_id: db.node_id()?,
                version: db.enrolment()?.map_or(0, |enrolment| enrolment.has.version),
                series: self.series.reach(db)?,
                max_attempts: db.policy()?.settings.max_attempts,
                is_authority_down: db.has_open_outage()? && !self.link.is_up(),
                notices: self.monitor.notices(db)?.into_iter().map(notice).collect(),
            })
        })
    }
}
