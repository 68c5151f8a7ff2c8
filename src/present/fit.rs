//! Finds a way to show a graph that is legible on its page.

use super::diagram::{self, MOST_MAP_STATES};
use super::{DiagramOptions, Labels, Presenter, UnsafeStates, View};
use crate::draw::{Figure, LEGIBLE};
use crate::error::{Error, ErrorKind, Result};
use crate::message::{Message, option, option_at, say};
use crate::model::{Diagram, Layout};
use crate::named::Named;
use crate::puzzle::{Notation, counted};

/// Fitting aims at text of this many points.
const COMFORTABLE: f64 = 7.0;
/// A graph of more safe states is fitted as a map, unless it happens to be legible as it is.
const MOST_STATES_TO_LABEL: usize = 100;
/// No diagram of more nodes is legible on a page, so it is not even laid out.
const MOST_NODES: usize = 220;
/// Nor is one of more labelled arrows worth the time that routing them takes.
const MOST_LABELS: usize = 115;
/// A denser one has more nodes than a ring on a page can hold.
const MOST_ARROWS_PER_NODE: usize = 16;

/// A figure, and the choices that made it.
pub(crate) struct Fitted {
    pub figure: Figure,
    pub options: DiagramOptions,
    pub notation: Notation,
}

pub fn diagram(presenter: &Presenter, options: &DiagramOptions) -> Result<Diagram> {
    diagram::unadvised_diagram(presenter, options).map_err(|error| match error.kind() {
        ErrorKind::Limit if error.notice().remedy().is_none() => {
            error.remedy(views_within_limit(presenter, options))
        }
        _ => error,
    })
}

fn has_no_cycle(diagram: &Diagram) -> bool {
    diagram.graph.edge_count() < diagram.graph.node_count()
}

/// The figure, if it is clean and no text on it is under `points`.
pub fn legible(
    presenter: &Presenter,
    options: &DiagramOptions,
    points: f64,
) -> Result<Option<Figure>> {
    let options =
        DiagramOptions { max_nodes: options.max_nodes.min(MOST_NODES), ..options.clone() };
    let Some(mut diagram) = Error::unless_limited(diagram::unadvised_diagram(presenter, &options))?
    else {
        return Ok(None);
    };
    let graph = &diagram.graph;
    let labelled = graph.edge_weights().filter(|edge| !edge.label.is_empty());
    if (labelled.count() > MOST_LABELS && !has_no_cycle(&diagram))
        || graph.edge_count() > MOST_ARROWS_PER_NODE * graph.node_count()
    {
        return Ok(None);
    }
    diagram.least_points = Some(points).filter(|&points| points > LEGIBLE);
    diagram.is_trial = true;
    let figure = Figure::from(diagram);
    let fits = figure.may_fit(points)
        && figure
            .drawing()
            .is_ok_and(|drawing| drawing.is_clean && drawing.small_text_on_page() >= points);
    Ok(fits.then_some(figure))
}

/// From the least given up to the most, with repeats. What the user chose stays.
fn concessions(
    presenter: &Presenter,
    asked: &DiagramOptions,
    keeps_notation: bool,
) -> [(UnsafeStates, Notation, Labels); 12] {
    let usual = presenter.labeler.notation();
    // A digit for each of many facts tells a reader nothing.
    let is_cryptic = presenter.puzzle.lesson().has_plans();
    let notation = |wanted| {
        if keeps_notation { usual } else { presenter.in_notation(wanted).labeler.notation() }
    };
    let (short, number) =
        (if is_cryptic { usual } else { notation(Notation::Compact) }, notation(Notation::Number));
    let (shown, labels) = (asked.unsafe_states, asked.labels);
    let may_hide = !asked.keeps_unsafe_states && presenter.graph.unsafe_count() > 0;
    let [once, hide] = if may_hide { [UnsafeStates::Once, UnsafeStates::Hide] } else { [shown; 2] };
    let (costs, none) = match asked.keeps_labels {
        true => (labels, labels),
        false if !presenter.has_costs() => (Labels::None, Labels::None),
        // Moves that have no names are labelled with their costs already.
        false if !presenter.puzzle.art().names_moves() => (labels, Labels::None),
        false => (Labels::Costs, Labels::None),
    };
    [
        (shown, usual, labels),
        (shown, short, labels),
        (once, usual, labels),
        (once, short, labels),
        (hide, usual, labels),
        (hide, short, labels),
        (hide, usual, costs),
        (hide, short, costs),
        (hide, number, labels),
        (hide, number, costs),
        (hide, short, none),
        (hide, number, none),
    ]
}

/// A large graph becomes a map, unless that would drop what the user chose and a diagram can hold it.
fn suits_a_map(presenter: &Presenter, asked: &DiagramOptions) -> bool {
    let path = presenter.analysis.optimal_path();
    let select = |unsafe_states| asked.showing(unsafe_states).select(presenter, path.as_ref());
    let shown = if asked.keeps_unsafe_states { asked.unsafe_states } else { UnsafeStates::Hide };
    asked.layout == Layout::Auto
        && select(UnsafeStates::Hide).states.len() > MOST_STATES_TO_LABEL
        && (lost_on_a_map(presenter, asked).is_empty()
            || select(shown).node_count() > asked.max_nodes)
}

/// The user's choices that a map cannot show.
fn lost_on_a_map(presenter: &Presenter, asked: &DiagramOptions) -> Vec<Message> {
    let mut lost = Vec::new();
    if asked.keeps_labels {
        lost.extend(changed("labels", Labels::None, asked.labels));
    }
    if asked.keeps_unsafe_states && presenter.graph.unsafe_count() > 0 {
        lost.extend(changed("unsafe", UnsafeStates::Hide, asked.unsafe_states));
    }
    lost
}

pub fn fit(presenter: &Presenter, asked: &DiagramOptions, keeps_notation: bool) -> Result<Fitted> {
    let fitted = |options: DiagramOptions, notation, least_points| {
        let diagram = diagram(&presenter.in_notation(notation), &options)?;
        Ok(Fitted { figure: Diagram { least_points, ..diagram }.into(), options, notation })
    };
    let usual = presenter.labeler.notation();
    if matches!(asked.layout, Layout::Map | Layout::Chart) {
        return fitted(asked.clone(), usual, None);
    }
    let all @ [.., most] = concessions(presenter, asked, keeps_notation);
    let chosen =
        |(unsafe_states, _, labels)| DiagramOptions { unsafe_states, labels, ..asked.clone() };
    let is_map = suits_a_map(presenter, asked);
    // Dots show nothing of a chain or a tree that boxes with shorter labels do not.
    let goes_on = !is_map
        || diagram::unadvised_diagram(presenter, &chosen(most))
            .is_ok_and(|diagram| has_no_cycle(&diagram));
    for (at, choice) in all.into_iter().enumerate().take_while(|&(at, _)| at == 0 || goes_on) {
        let (options, notation) = (chosen(choice), choice.1);
        if !all[..at].contains(&choice)
            && (is_map || choice != most)
            && let Some(figure) = legible(&presenter.in_notation(notation), &options, COMFORTABLE)?
        {
            return Ok(Fitted { figure, options, notation });
        }
    }
    if is_map {
        return fitted(DiagramOptions { layout: Layout::Map, ..asked.clone() }, usual, None);
    }
    // Even a crowded figure is better than one that leaves the page.
    fitted(DiagramOptions { pictures: false, ..chosen(most) }, most.1, Some(COMFORTABLE))
}

/// The option at `value`, unless that is the `usual` one.
fn changed<T: Named + PartialEq>(name: &'static str, usual: T, value: T) -> Option<Message> {
    (value != usual).then(|| option_at(name, value.name()))
}

/// What fitting chose, as the options that say the same.
pub fn choices(presenter: &Presenter, asked: &DiagramOptions, fitted: &Fitted) -> Result<Message> {
    let drawing = fitted.figure.drawing()?;
    let options = &fitted.options;
    let changes = [
        Some(option_at("layout", drawing.layout.name())),
        changed("unsafe", asked.unsafe_states, options.unsafe_states),
        changed("notation", presenter.labeler.notation(), fitted.notation),
        changed("labels", asked.labels, options.labels),
    ];
    let mut lost =
        if options.layout == Layout::Map { lost_on_a_map(presenter, asked) } else { Vec::new() };
    lost.extend((options.pictures != asked.pictures).then(|| option("pictures")));
    let spaced = |all: Message, next: Message| all + " " + next;
    let mut chosen = changes.into_iter().flatten().reduce(spaced).unwrap_or_default();
    if let Some(lost) = lost.into_iter().reduce(spaced) {
        chosen = chosen + say!(", without {lost}", "，并去掉了 {lost}", lost = lost);
    }
    let points = (drawing.small_text_on_paper() * 10.0).floor() / 10.0;
    Ok(say!(
        "to fit the page: {chosen}; the smallest text is {points} pt",
        "为适合版面，选用了 {chosen}；最小的文字为 {points} 磅",
        chosen = chosen
    ))
}

/// The other views for which `works` holds, each with its size.
fn views_that(
    presenter: &Presenter,
    options: &DiagramOptions,
    most: usize,
    works: &dyn Fn(&DiagramOptions) -> bool,
) -> Vec<Message> {
    let (graph, path) = (presenter.graph, presenter.analysis.optimal_path());
    let unreachable = if options.unreachable { diagram::unreachable_count(graph) } else { 0 };
    let sized = |mention: Message, other: DiagramOptions| {
        let count = unreachable + other.select(presenter, path.as_ref()).node_count();
        let nodes = counted(count, "node", "nodes");
        (count <= most && works(&other)).then(|| mention + say!(" ({nodes})", "（{count} 个节点）"))
    };
    let mut views = Vec::new();
    if graph.unsafe_count() > 0
        && options.view == View::All
        && options.unsafe_states != UnsafeStates::Hide
    {
        views.extend(sized(option_at("unsafe", "hide"), options.showing(UnsafeStates::Hide)));
    }
    for view in [View::Solutions, View::Shortest, View::Path] {
        // Finding dead ends is slow in a graph so large that the view could hardly fit.
        let is_slow = view == View::Solutions && graph.state_count() > 100_000;
        if view != options.view && path.is_some() && graph.is_whole && !is_slow {
            views.extend(sized(
                option_at("view", view.name()),
                DiagramOptions { view, ..options.clone() },
            ));
        }
    }
    let too_deep = options.depth.unwrap_or(usize::MAX).min(graph.level_count() - 1).min(9);
    views.extend((1..too_deep).rev().find_map(|depth| {
        sized(option_at("depth", depth), DiagramOptions { depth: Some(depth), ..options.clone() })
    }));
    views
}

fn may_be_a_map(Presenter { graph, .. }: &Presenter) -> bool {
    graph.is_whole && graph.state_count() - graph.unsafe_count() <= MOST_MAP_STATES
}

/// What would bring a diagram under the limit on nodes.
fn views_within_limit(presenter: &Presenter, options: &DiagramOptions) -> Option<Message> {
    let map = may_be_a_map(presenter).then(|| option_at("layout", "map"));
    let views = views_that(presenter, options, options.max_nodes, &|_| true);
    let chart = option_at("layout", "chart");
    Message::try_one_of(map.into_iter().chain([chart]).chain(views))
}

/// What would make a diagram legible. Each view that it names has been laid out and measured.
pub fn legible_views(
    presenter: &Presenter,
    options: &DiagramOptions,
    may_fit: bool,
) -> Option<Message> {
    const MOST_WORTH_TRYING: usize = 110;
    let views = views_that(presenter, options, MOST_WORTH_TRYING, &|other| {
        legible(presenter, other, LEGIBLE).is_ok_and(|figure| figure.is_some())
    });
    let fit = (may_fit
        && may_be_a_map(presenter)
        && options.layout == Layout::Auto
        && !options.unreachable)
        .then(|| option("fit"));
    Message::try_one_of(fit.into_iter().chain(views))
}
