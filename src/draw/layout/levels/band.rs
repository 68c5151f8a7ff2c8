//! The way of routing a gap that always works: every arrow passes straight down through a band
//! between the rows, in a slot of its own with its label beside it.

use kurbo::Point;

use super::Route;
use super::isotonic::{Target, settle};
use super::strand::{Gap, Row, Strand, swerve};

const BESIDE: f64 = 0.28;
const BETWEEN: f64 = 0.65;
const BAND_BLEMISH: f64 = 0.08;

pub fn route(upper: &Row, lower: &Row, strands: &[Strand]) -> Gap {
    let middle = |index: usize| (strands[index].from.x + strands[index].to.x) / 2.0;
    let mut order: Vec<_> = (0..strands.len()).collect();
    order.sort_by(|&a, &b| middle(a).total_cmp(&middle(b)));
    let (mut after, mut slots) = (0.0, vec![0.0; strands.len()]);
    let places = settle(order.iter().map(|&index| {
        let width = strands[index].label.width;
        let own = if width > 0.0 { BESIDE + width + BETWEEN } else { BETWEEN };
        Target { at: middle(index), weight: 1.0, after: std::mem::replace(&mut after, own) }
    }));
    order.into_iter().zip(places).for_each(|(index, place)| slots[index] = place);
    let height = |end: fn(&Strand) -> f64| {
        let run = strands
            .iter()
            .zip(&slots)
            .map(|(strand, slot)| (end(strand) - slot).abs())
            .fold(0.0, f64::max);
        1.0 + run / 7.0
    };
    let leave = upper.bottom + 0.3;
    let band_top = leave + height(|strand| strand.from.x);
    let band_bottom =
        band_top + strands.iter().map(|strand| strand.label.height).fold(0.0, f64::max) + 0.3;
    let arrive = band_bottom + height(|strand| strand.to.x);
    let distance = arrive + 0.3 - lower.top;
    let routes = strands.iter().zip(slots).map(|(strand, slot)| {
        let entry = Point::new(slot, band_top);
        let mut path = swerve(strand.from, leave, band_top, entry);
        path.extend(swerve(entry, band_bottom, arrive, strand.to + (0.0, distance)).iter().skip(1));
        let centre = (slot + BESIDE + strand.label.width / 2.0, (band_top + band_bottom) / 2.0);
        Route::new(path, centre, strand.label)
    });
    Gap { distance, routes: routes.collect(), blemishes: BAND_BLEMISH }
}
