use std::borrow::Cow;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Dollars;

const MILLION: i64 = 1_000_000;
/// For one call, whatever its provider claims. It keeps every sum far from overflowing.
const MOST_DOLLARS: f64 = 1000.0;

/// Millionths of a US dollar. In the API it is a number of dollars.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cost(pub i64);

/// For a million tokens.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct Price {
    pub input_usd: Dollars,
    pub output_usd: Dollars,
}

impl Cost {
    pub fn of_call(dollars: f64) -> Self {
        Self::of_dollars(dollars.clamp(0.0, MOST_DOLLARS))
    }

    fn of_dollars(dollars: f64) -> Self {
        Self((dollars * MILLION as f64).round() as i64)
    }

    pub fn dollars(self) -> f64 {
        self.0 as f64 / MILLION as f64
    }
}

impl Price {
    pub fn of(self, input: u64, output: u64) -> Cost {
        let part = |tokens: u64, price: Dollars| tokens as f64 * Cost::from(price).dollars() / MILLION as f64;
        Cost::of_call(part(input, self.input_usd) + part(output, self.output_usd))
    }
}

impl From<Dollars> for Cost {
    fn from(amount: Dollars) -> Self {
        Self(i64::from(amount.cents()) * MILLION / 100)
    }
}

impl From<i64> for Cost {
    fn from(millionths: i64) -> Self {
        Self(millionths)
    }
}

/// A small amount keeps two digits that are not zero.
impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimals = self.0.checked_ilog10().map_or(2, |digits| 7_usize.saturating_sub(digits as usize).clamp(2, 6));
        write!(f, "${:.decimals$}", self.dollars())
    }
}

impl Serialize for Cost {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.dollars())
    }
}

impl<'de> Deserialize<'de> for Cost {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        f64::deserialize(deserializer).map(Self::of_dollars)
    }
}

impl JsonSchema for Cost {
    fn schema_name() -> Cow<'static, str> {
        "Cost".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "number", "description": "In US dollars." })
    }
}

#[cfg(test)]
#[test]
fn a_small_cost_is_not_shown_as_nothing() {
    assert_eq!(
        [0, 3, 140, 52_000, 12_345_678].map(|cost| Cost(cost).to_string()),
        ["$0.00", "$0.000003", "$0.00014", "$0.052", "$12.35"]
    );
}
