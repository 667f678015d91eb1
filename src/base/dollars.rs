use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

/// An amount of US dollars, in whole cents.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Dollars(u32);

impl Dollars {
    /// Why a text is no amount.
    pub const EXPECTED: &str = "expected an amount of dollars such as 1000 or 12.50";
    pub const fn whole(dollars: u32) -> Self {
        Self(dollars * 100)
    }

    pub fn cents(self) -> u32 {
        self.0
    }
}

impl FromStr for Dollars {
    type Err = &'static str;

    /// Takes `$200`, `200,50` and `1.000,50`. `1,000` could be one dollar or a thousand, and is refused.
    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        let text = typed.trim().trim_matches('$').trim();
        let (whole, cents) = text.rsplit_once(['.', ',']).unwrap_or((text, "0"));
        let mut groups = whole.split(['.', ',', ' ']);
        let is_grouped = groups.next().is_some_and(|first| !first.is_empty()) && groups.all(|group| group.len() == 3);
        let digits = format!("{}{cents:0<2}", whole.replace(['.', ',', ' '], ""));
        let is_plain = (1..=2).contains(&cents.len()) && digits.bytes().all(|byte| byte.is_ascii_digit());
        digits.parse().ok().filter(|_| is_grouped && is_plain).map(Self).ok_or(Self::EXPECTED)
    }
}

impl fmt::Display for Dollars {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "${}.{:02}", self.0 / 100, self.0 % 100)
    }
}

impl Serialize for Dollars {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(f64::from(self.0) / 100.0)
    }
}

impl<'de> Deserialize<'de> for Dollars {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let given = Value::deserialize(deserializer)?;
        given.as_str().map_or_else(|| given.to_string().parse(), str::parse).map_err(serde::de::Error::custom)
    }
}

impl JsonSchema for Dollars {
    fn schema_name() -> Cow<'static, str> {
        "Dollars".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["string", "number"] })
    }
}

#[cfg(test)]
#[test]
fn amounts_are_read_as_people_type_them_or_refused() {
    for (typed, cents) in
        [(" $200 ", 20_000), ("200,5", 20_050), ("1.000,50 $", 100_050), ("1,000.00", 100_000), ("0.07", 7)]
    {
        assert_eq!(typed.parse(), Ok(Dollars(cents)), "{typed}");
    }
    for typed in ["", "1,000", "-5", "+5", "1e3", "1,2,3", ".5", "€5", "99999999999"] {
        assert!(typed.parse::<Dollars>().is_err(), "{typed}");
    }
}
