//! A graph of any size as its numbers of states at each depth and each distance to a goal.

use std::collections::BTreeSet;
use std::fmt::Display;

use super::Builder;
use crate::error::{Result, over_limit};
use crate::graph::StateId;
use crate::message::{Message, option_at};
use crate::model::{Bar, Diagram, Kind, Look, Panel};
use crate::present::Presenter;
use crate::puzzle::{Status, tr};

/// As many are legible on the lowest page.
const MOST_BARS: u64 = 36;
/// Up to this many values get a bar each.
const FEW_BARS: u64 = 12;

/// The least and the greatest value of each bar. A few values get a bar each. More get bars of one
/// width, from 0 on.
fn ranges(values: impl Iterator<Item = u64>) -> Vec<(u64, u64)> {
    let (mut greatest, mut divisor, mut count) = (0, 0, 0);
    let mut distinct = BTreeSet::new();
    for mut value in values {
        (greatest, count) = (value.max(greatest), count + 1);
        if distinct.len() as u64 <= FEW_BARS {
            distinct.insert(value);
        }
        while value > 0 {
            (divisor, value) = (value, divisor % value);
        }
    }
    if (1..=FEW_BARS).contains(&(distinct.len() as u64)) {
        return distinct.into_iter().map(|value| (value, value)).collect();
    }
    let round = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
    // Every value is a multiple of it, and so is the width.
    let divisor = divisor.max(1);
    let width = round
        .map(|factor| divisor.saturating_mul(factor))
        .find(|width| greatest / width < count.clamp(FEW_BARS, MOST_BARS))
        .unwrap_or(greatest);
    let lows = (0..=greatest / width).map(|index| index * width);
    lows.map(|low| (low, low + (width - divisor).min(greatest - low))).collect()
}

/// Counts states by a value of theirs. The tag points to the bar that holds its value.
fn bars<Written: Display>(
    states: impl Iterator<Item = (u64, Status)> + Clone,
    written: impl Fn(u64) -> Written,
    tag: Option<(u64, &str)>,
) -> Vec<Bar> {
    let ranges = ranges(states.clone().map(|(value, _)| value));
    let place = |value| ranges.partition_point(|&(_, high)| high < value);
    let label = |&(low, high): &(u64, u64)| {
        if low == high {
            written(low).to_string()
        } else {
            format!("{}–{}", written(low), written(high))
        }
    };
    let mut bars: Vec<_> =
        ranges.iter().map(|range| Bar { label: label(range), ..Bar::default() }).collect();
    for (value, status) in states {
        match status {
            Status::Unsafe => bars[place(value)].unsafe_states += 1,
            _ => bars[place(value)].safe += 1,
        }
    }
    if let Some((value, name)) = tag {
        bars[place(value)].tag = Some(name.to_owned());
    }
    bars
}

/// Of a graph that is not whole, only the depths up to the options' are known.
pub(super) fn chart(builder: Builder) -> Result<Diagram> {
    let Builder { presenter, options, selection, path, mut diagram, .. } = builder;
    let Presenter { graph, analysis, lang, .. } = *presenter;
    if !graph.is_whole && options.depth.is_none() {
        return Err(over_limit!(
            "a chart needs the whole graph, which is too large",
            "统计图需要完整的状态空间图，而它太大了"
        )
        .remedy(Message::try_one_of([option_at("depth", "N")])));
    }

    let states = selection.states.iter().map(|&(id, _)| (id, graph.status(id)));
    let tells = options.highlight > 0;
    let (moves, all) = (lang.pick("moves", "步数"), lang.pick("states", "状态数"));
    // With costs, the optimal solution may take more moves than its goal is deep.
    let [depth, distance] = if presenter.has_costs() {
        lang.pick(["fewest moves", "cost"], ["最少步数", "代价"])
    } else {
        [moves; 2]
    };

    let depths = states.clone().map(|(id, status)| (graph.depth(id) as u64, status));
    let goals = depths.clone().filter(|&(_, status)| tells && status == Status::Goal);
    let goal = match graph.goals().count() {
        1 if graph.is_whole => lang.pick("goal", "目标状态"),
        _ => lang.pick("first goal", "最浅的目标"),
    };
    let by_depth = bars(depths, |depth| depth, goals.map(|(depth, _)| (depth, goal)).min());
    if options.legend && by_depth.iter().any(|bar| bar.unsafe_states > 0) {
        diagram.legend.add_node(Look::PLAIN, lang.pick("safe", "安全状态"));
        diagram.legend.add_node(Look::of(Kind::Unsafe), lang.pick("unsafe", "不安全状态"));
    }
    let title = lang.pick("Depth from the start", "深度分布");
    diagram.panels.push(Panel { title, headings: [depth, all], bars: by_depth });

    if tells && graph.is_whole && !path.is_empty() {
        let safe_states = states.filter(|&(_, status)| status != Status::Unsafe);
        let distances = safe_states.map(|(id, _)| analysis.distance_to_goal(id));
        let safe = distances.clone().filter(Option::is_none).count();
        let mut bars = bars(
            distances.flatten().map(|distance| (distance, Status::Safe)),
            |distance| presenter.amount(distance),
            analysis.distance_to_goal(StateId::START).zip(Some(lang.pick("start", "初始状态"))),
        );
        if safe > 0 {
            bars.push(Bar {
                label: tr!(lang, "no way", "到不了"),
                safe,
                is_apart: true,
                ..Bar::default()
            });
        }
        let counted = if graph.unsafe_count() == 0 {
            all
        } else {
            lang.pick("safe states", "安全状态数")
        };
        let title = lang.pick("Distance to a goal", "到目标的距离分布");
        diagram.panels.push(Panel { title, headings: [distance, counted], bars });
    }
    Ok(Diagram { has_pictures: false, is_numbered: false, ..diagram })
}
