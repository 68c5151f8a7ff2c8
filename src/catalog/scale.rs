//! A user's numbers as the whole units in which the engine counts.

use crate::error::{Result, over_limit};
use crate::import::graph::numbers::{MOST_PLACES, places};
use crate::message::{Message, say};

/// Rounding may change a cost by this share of it.
const TOLERANCE: f64 = 1e-5;
/// The decimals that a square root keeps at least.
pub const ROOT_PLACES: u32 = 4;

/// Ten to the power of `places` units make 1.
#[derive(Clone, Copy, PartialEq)]
pub struct Scale {
    places: u32,
    is_rounded: bool,
    pub has_estimates: bool,
}

impl Scale {
    /// The places that are `needed`, if the largest cost then fits the engine's 32 bits.
    pub fn new(needed: u32, largest: f64, has_estimates: bool) -> Self {
        let fits = |places: &u32| largest * f64::from(10_u32.pow(*places)) <= u32::MAX.into();
        let places = (0..=needed.min(MOST_PLACES)).rfind(fits).unwrap_or(0);
        Self { places, is_rounded: places < needed, has_estimates }
    }

    pub fn one(self) -> u32 {
        10_u32.pow(self.places)
    }

    pub fn rounding(self) -> Option<Message> {
        let places = self.places;
        self.is_rounded.then(|| {
            say!("numbers are rounded to {places} decimals", "数值已舍入到 {places} 位小数")
        })
    }

    /// Costs are rounded up and estimates down, so that estimates which were admissible stay so.
    pub fn units(self, number: f64, towards: fn(f64) -> f64) -> f64 {
        let exact = number * f64::from(self.one());
        let is_cut = self.has_estimates && places(number) > self.places;
        if is_cut { towards(exact) } else { exact.round() }
    }

    pub fn cost(self, cost: f64) -> Result<u32> {
        let units = self.units(cost, f64::ceil);
        if units > u32::MAX.into()
            || (units / f64::from(self.one()) - cost).abs() > TOLERANCE * cost
        {
            return Err(over_limit!(
                "costs keep nine digits, counted from the largest, and {cost} does not fit them",
                "代价从最大的一个起只保留九位数字，{cost} 超出了这个范围"
            )
            .remedy(say!(
                "round the costs, or use another unit",
                "请把代价四舍五入，或改用别的单位"
            )));
        }
        Ok(units as u32)
    }
}
