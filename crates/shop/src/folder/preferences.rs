//! Small settings of the machine, such as which shop the window showed last.

use derive_new::new;
use sello_ledger::Ledger;
use sello_runtime::Result;
use serde::{Serialize, de::DeserializeOwned};

#[derive(new)]
pub struct Preferences {
    ledger: Ledger,
}

impl Preferences {
    pub fn get<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        Ok(self.ledger.read(|db| db.setting(name))?)
    }

    pub fn set(&self, name: &str, value: &impl Serialize) -> Result<()> {
        Ok(self.ledger.write(|tx| tx.set_setting(name, value))?)
    }

    pub fn clear(&self, name: &str) -> Result<()> {
        Ok(self.ledger.write(|tx| tx.clear_setting(name))?)
    }
}
