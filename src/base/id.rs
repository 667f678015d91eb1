use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A kind of thing that has ids.
pub trait Identified {
    const PREFIX: &str;
}

/// Such as `app-06fg…`. Later ids sort after earlier ones, so an id can be a list's cursor.
pub struct Id<T>(String, PhantomData<fn() -> T>);

impl<T: Identified> Id<T> {
    pub fn generate() -> Self {
        let unique = data_encoding::BASE32_DNSSEC.encode(uuid::Uuid::now_v7().as_bytes());
        Self::from(format!("{}-{unique}", T::PREFIX))
    }
}

impl<T> Id<T> {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether `other`, an id of any kind, was made later.
    pub fn is_older_than(&self, other: &str) -> bool {
        self.0.rsplit('-').next() < other.rsplit('-').next()
    }
}

/// Any text is accepted, since an id that we never made simply names nothing.
impl<T> From<String> for Id<T> {
    fn from(text: String) -> Self {
        Self(text, PhantomData)
    }
}

impl<T> FromStr for Id<T> {
    type Err = std::convert::Infallible;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(Self::from(text.replace('\0', "")))
    }
}

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        Self::from(self.0.clone())
    }
}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Id<T> {}

impl<T> fmt::Display for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<T> Serialize for Id<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de, T> Deserialize<'de> for Id<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(Self::from)
    }
}

impl<T> JsonSchema for Id<T> {
    fn schema_name() -> Cow<'static, str> {
        "Id".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        String::json_schema(generator)
    }
}
