//! Costs and estimates as exact decimals.

use crate::error::{Result, invalid, over_limit};
use crate::message::say;
use crate::puzzle::plain;

const MOST_PLACES: u32 = 9;

/// `digits` divided by ten to the power of `places`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decimal {
    pub digits: i64,
    pub places: u32,
}

impl Decimal {
    /// Whether the text is meant as a number, right or wrong.
    pub fn is_attempt(typed: &str) -> bool {
        plain(typed)
            .replace([',', ' '], "")
            .replace('−', "-")
            .parse::<f64>()
            .is_ok_and(f64::is_finite)
    }

    pub fn parse(typed: &str) -> Result<Self> {
        let text = plain(typed).replace('−', "-");
        if !Self::is_attempt(typed) || text.contains(' ') || text.matches([',', '.']).count() > 1 {
            return Err(invalid!(
                "'{text}' is not a plain number",
                "“{text}”不是普通的数字"
            ));
        }
        if text
            .split_once(',')
            .is_some_and(|(whole, rest)| rest.len() == 3 && whole != "0")
        {
            return Err(invalid!(
                "the comma in '{text}' may mark decimals or thousands",
                "“{text}”中的逗号可能是小数点，也可能是千位分隔符"
            )
            .remedy(say!(
                "write a point for decimals, and nothing for thousands",
                "小数点请写作“.”，并去掉千位分隔符"
            )));
        }
        // The shortest form of a float has the digits that were typed, if they are no more than 15.
        let number: f64 = text.replace(',', ".").parse().unwrap_or_default();
        let shortest = number.to_string();
        let places = shortest
            .split_once('.')
            .map_or(0, |(_, places)| places.len() as u32);
        match shortest.replace('.', "").parse::<i64>() {
            Ok(digits) if places <= MOST_PLACES && digits.unsigned_abs() < 10_u64.pow(15) => {
                Ok(Self { digits, places })
            }
            _ => Err(over_limit!(
                "{text} has more than {MOST_PLACES} decimals or 15 digits",
                "{text} 超过了 {MOST_PLACES} 位小数或 15 位有效数字"
            )
            .remedy(say!("round it", "请四舍五入"))),
        }
    }

    /// In units of which ten to the power of `places` make 1.
    pub fn units(self, places: u32) -> Option<i64> {
        self.digits.checked_mul(10_i64.pow(places - self.places))
    }
}
