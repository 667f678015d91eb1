//! Our types in the three column types that both databases share: `TEXT`, `BIGINT` and `BYTEA`.

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sqlx::any::{AnyTypeInfo, AnyValueRef};
use sqlx::encode::IsNull;
use sqlx::error::BoxDynError;
use sqlx::{Any, Database, Decode, Encode, Type};

use crate::base::{Id, Language, Timestamp};

pub type Buffer = <Any as Database>::ArgumentBuffer;

/// A value stored as JSON text.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Json<T>(pub T);

impl<T> std::ops::Deref for Json<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

/// A boolean stored as a number.
#[derive(Clone, Copy, Debug)]
pub struct Flag(pub bool);

impl From<Flag> for bool {
    fn from(flag: Flag) -> Self {
        flag.0
    }
}

macro_rules! stored_as {
    (<$($generic:ident),*> $type:ty as $stored:ty, $encode:expr, $decode:expr) => {
        impl<$($generic),*> sqlx::Type<sqlx::Any> for $type {
            fn type_info() -> sqlx::any::AnyTypeInfo {
                <$stored as sqlx::Type<sqlx::Any>>::type_info()
            }

            fn compatible(other: &sqlx::any::AnyTypeInfo) -> bool {
                <$stored as sqlx::Type<sqlx::Any>>::compatible(other)
            }
        }

        impl<$($generic),*> sqlx::Encode<'_, sqlx::Any> for $type {
            fn encode_by_ref(
                &self,
                buffer: &mut <sqlx::Any as sqlx::Database>::ArgumentBuffer,
            ) -> Result<sqlx::encode::IsNull, sqlx::error::BoxDynError> {
                let encode: fn(&Self) -> $stored = $encode;
                sqlx::Encode::<sqlx::Any>::encode(encode(self), buffer)
            }
        }

        impl<$($generic),*> sqlx::Decode<'_, sqlx::Any> for $type {
            fn decode(value: sqlx::any::AnyValueRef<'_>) -> Result<Self, sqlx::error::BoxDynError> {
                let decode: fn($stored) -> Result<Self, sqlx::error::BoxDynError> = $decode;
                decode(sqlx::Decode::<sqlx::Any>::decode(value)?)
            }
        }
    };
}

pub(crate) use stored_as;

/// Stores types as `TEXT` through their `Display` and `FromStr`.
macro_rules! text_column {
    ($($type:ty),+) => {$(
        $crate::db::stored_as!(<> $type as String, ToString::to_string, |text| Ok(text.parse()?));
    )+};
}

pub(crate) use text_column;

text_column!(Language);
stored_as!(<T> Id<T> as String, ToString::to_string, |text| Ok(text.into()));
stored_as!(<> Timestamp as i64, |time| time.0, |millis| Ok(Self(millis)));
stored_as!(<> Flag as i64, |flag| flag.0.into(), |number| Ok(Self(number != 0)));

impl<T> Type<Any> for Json<T> {
    fn type_info() -> AnyTypeInfo {
        <String as Type<Any>>::type_info()
    }
}

impl<T: Serialize> Encode<'_, Any> for Json<T> {
    fn encode_by_ref(&self, buffer: &mut Buffer) -> Result<IsNull, BoxDynError> {
        Encode::<Any>::encode(serde_json::to_string(&self.0)?, buffer)
    }
}

impl<T: DeserializeOwned> Decode<'_, Any> for Json<T> {
    fn decode(value: AnyValueRef<'_>) -> Result<Self, BoxDynError> {
        Ok(Self(serde_json::from_str(&<String as Decode<Any>>::decode(value)?)?))
    }
}
