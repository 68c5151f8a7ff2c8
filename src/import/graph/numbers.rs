//! Costs and estimates as people write them: with units, and with either decimal mark.

use crate::error::{Result, invalid};
use crate::puzzle::plain;

/// The engine keeps no more decimals than this.
pub const MOST_PLACES: u32 = 9;

/// A number with a point or a comma before its decimals.
pub fn parse(typed: &str) -> Result<f64> {
    let text = plain(typed);
    let number = text.replace('−', "-").replace(',', ".").parse().ok();
    let number = number.filter(|number: &f64| number.is_finite());
    number.ok_or_else(|| invalid!("'{text}' is not a plain number", "“{text}”不是普通的数字"))
}

/// The number of a cost that may have a unit.
pub fn amount(typed: &str) -> Option<f64> {
    parse(&split_unit(typed)?.0).ok()
}

/// How many decimals it takes to write the number, to the fifteen digits that a float is sure of.
pub fn places(number: f64) -> u32 {
    let written = crate::import::sheet::rounded(number).to_string();
    written.split_once('.').map_or(0, |(_, places)| places.len() as u32)
}

/// A number and what follows it, as in "5 km" or "3小时". Only a known measure counts as a unit, since
/// "2M" may be a move and "3A" a node.
pub fn split_unit(typed: &str) -> Option<(String, String)> {
    const UNITS: &str = "km kms kilometer kilometers kilometre kilometres m meter meters metre metres cm mm \
        mi mile miles ft feet yd h hr hrs hour hours min mins minute minutes s sec secs second seconds ms \
        day days unit units step steps point points kg dollars usd eur euro euros yuan rmb $ € £ ¥ \
        公里 千米 米 里 英里 小时 分钟 分 秒 天 元 步";
    let text = plain(typed);

    let (number, unit) = match text.strip_prefix(['$', '€', '£', '¥']) {
        Some(number) => (number, &text[..text.len() - number.len()]),
        None => text.split_at(text.rfind(|c: char| c.is_ascii_digit())? + 1),
    };
    let unit = if unit.trim() == "." { "" } else { unit.trim() };
    // Capitals are left out: "2M" and "1S" name moves.
    let is_unit = UNITS
        .split(' ')
        .any(|known| known == unit || (known.len() > 1 && known.eq_ignore_ascii_case(unit)));
    // Whether it is meant as a number, right or wrong.
    let is_attempt = || parse(&number.replace([',', '.', ' '], "")).is_ok();
    ((is_unit || unit.is_empty()) && is_attempt())
        .then(|| (number.trim().to_owned(), unit.to_lowercase()))
}

/// Whether the text is meant as a cost: a number, right or wrong, with or without a unit.
pub fn is_a_cost(typed: &str) -> bool {
    split_unit(typed).is_some()
}
