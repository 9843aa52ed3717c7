//! Field types that are written the same way in a record's body and in its column.

use std::{marker::PhantomData, str::FromStr};

use rusqlite::{
    ToSql,
    types::{ToSqlOutput, Value},
};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::value::{RawValue, to_raw_value};

use crate::{error::Result, new_row::ToColumn, sql::Mapped};

/// A `T` as the JSON that it was first written in. Encoding it anew could give other bytes after an update.
#[derive(Serialize, Deserialize)]
#[serde(transparent, bound = "")]
pub(crate) struct Encoded<T> {
    json: Box<RawValue>,
    #[serde(skip)]
    of: PhantomData<T>,
}

/// An enum, by its stored name.
pub(crate) struct Named<T>(pub T);

/// A few bytes, such as a digest.
#[derive(Clone, PartialEq)]
pub(crate) struct Hex(pub Vec<u8>);

/// A column's name, which is safe to write into SQL.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Identifier(String);

impl<T: Serialize> Encoded<T> {
    pub(crate) fn new(value: &T) -> Result<Self> {
        Self::any(value)
    }

    /// For a value whose type only the caller knows.
    pub(crate) fn any(value: &impl Serialize) -> Result<Self> {
        let mut json = to_raw_value(value)?;
        // Raw JSON inside the value may bring line breaks, and one would end the body's fields.
        if json.get().contains('\n') {
            json = RawValue::from_string(json.get().replace('\n', " "))?;
        }
        Ok(Self { json, of: PhantomData })
    }

    pub(crate) fn optional(value: &Option<T>) -> Result<Option<Self>> {
        value.as_ref().map(Self::new).transpose()
    }
}

impl<T> ToColumn for Encoded<T> {
    fn value(&self) -> Value {
        Value::Text(self.json.get().to_owned())
    }
}

impl<T> ToSql for Encoded<T> {
    fn to_sql(&self) -> Mapped<ToSqlOutput<'_>> {
        Ok(self.json.get().into())
    }
}

impl<T: Copy + Into<&'static str>> Serialize for Named<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.0.into())
    }
}

impl<'de, T: FromStr> Deserialize<'de> for Named<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        name.parse().map(Self).map_err(|_| de::Error::custom(format!("unknown name {name}")))
    }
}

impl<T: Copy + Into<&'static str>> ToColumn for Named<T> {
    fn value(&self) -> Value {
        Value::Text(self.0.into().to_owned())
    }
}

impl<T: Copy + Into<&'static str>> ToSql for Named<T> {
    fn to_sql(&self) -> Mapped<ToSqlOutput<'_>> {
        Ok(ToSqlOutput::from(self.0.into()))
    }
}

impl Serialize for Hex {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&hex::encode(&self.0))
    }
}

impl<'de> Deserialize<'de> for Hex {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        hex::decode(String::deserialize(deserializer)?).map(Self).map_err(de::Error::custom)
    }
}

impl ToColumn for Hex {
    fn value(&self) -> Value {
        Value::Blob(self.0.clone())
    }
}

impl Identifier {
    pub(crate) fn new(name: String) -> Result<Self> {
        Ok(Self::try_from(name)?)
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for Identifier {
    type Error = serde_json::Error;
    fn try_from(name: String) -> serde_json::Result<Self> {
        let is_plain = name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'_');
        if is_plain { Ok(Self(name)) } else { Err(de::Error::custom(format!("{name} is no column's name"))) }
    }
}
