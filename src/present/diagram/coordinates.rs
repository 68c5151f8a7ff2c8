//! Where states stand in a grid.

use super::Presenter;

use crate::model::{Axes, Spot};
use crate::puzzle::{FieldInfo, State, tr};

/// The most states that may share a point of the lattice.
const MOST_LAYERS: u64 = 4;

fn values(info: &FieldInfo) -> u64 {
    info.range.end().abs_diff(*info.range.start()).saturating_add(1)
}

/// Two whole-number fields, and the others, which have few values between them.
fn lattice<'a>(presenter: &Presenter<'a>) -> Option<([&'a FieldInfo; 2], Vec<&'a FieldInfo>)> {
    let fields = &presenter.schema().fields;
    let mut numbers: Vec<_> = fields.iter().filter(|info| info.choices.is_empty()).collect();
    // A field of 0 and 1 gives way to those with more values.
    while numbers.len() > 2 {
        numbers.remove(numbers.iter().rposition(|info| values(info) <= 2)?);
    }
    let axes: [_; 2] = numbers.try_into().ok()?;
    let others: Vec<_> =
        fields.iter().filter(|info| axes.iter().all(|axis| axis.field != info.field)).collect();
    (others.iter().map(|info| values(info)).fold(1, u64::saturating_mul) <= MOST_LAYERS)
        .then_some((axes, others))
}

pub(super) fn axes(presenter: &Presenter) -> Option<Axes> {
    let lang = presenter.lang;
    let (axes, others) = lattice(presenter).filter(|_| !presenter.has_positions())?;
    let name = |info: &FieldInfo| match info.meaning.get(lang) {
        meaning if meaning == info.name || meaning.is_empty() => info.name.clone(),
        meaning => format!("{}{}{meaning}", info.name, lang.pick(": ", "：")),
    };
    let start = presenter.start();
    let first: Vec<_> =
        others.iter().map(|info| format!("{} = {}", info.name, info.symbol(start))).collect();
    let first = first.join(", ");
    Some(Axes {
        names: axes.map(name),
        layers: others.iter().map(|info| values(info) as usize).product(),
        note: (!others.is_empty()).then(|| {
            tr!(lang, "Upper left of a grid point: {first}", "格点左上方：{first} 的状态")
        }),
    })
}

pub fn spot(presenter: &Presenter, state: &State) -> Option<Spot> {
    if let Some(at) = presenter.puzzle.art().position(state) {
        return Some(Spot { at, layer: 0 });
    }
    let (axes, others) = lattice(presenter)?;
    let start = presenter.start();
    let layer = others.iter().fold(0, |layer, info| {
        let count = values(info) as i64;
        layer * count + (info.field.get(state) - info.field.get(start)).rem_euclid(count)
    });
    Some(Spot { at: axes.map(|info| info.field.get(state) as f64), layer: layer as usize })
}
