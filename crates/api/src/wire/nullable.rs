//! Fields of a change in which null removes a value.

use serde::{Deserialize, Deserializer};

/// Tells a null from a field that is left out.
pub fn given<'de, D: Deserializer<'de>, T: Deserialize<'de>>(deserializer: D) -> Result<Option<Option<T>>, D::Error> {
    Option::deserialize(deserializer).map(Some)
}
