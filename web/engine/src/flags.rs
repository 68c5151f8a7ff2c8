//! A request's flags, as the library's options. The page has checked that numbers are whole.

use serde::Deserialize;
use serde_json::{Map, Value};
use stategraph::{
    Answers, Error, ExportOptions, Named, ReportOptions, Result, Setup, TraceOptions,
};

/// A parameter's flag is `set.NAME`. A switch is on if it is there. Their order is that of a sweep's axes.
#[derive(Clone, Deserialize, PartialEq)]
pub struct Flags(Map<String, Value>);

const OF_THE_PUZZLE: [&str; 9] = [
    "problem",
    "graph",
    "two-way",
    "encoding",
    "start",
    "goal",
    "move-order",
    "stop-at-goal",
    "max-states",
];

/// Calls a builder's method where its flag was given.
trait Maybe: Sized {
    fn maybe<T>(self, value: Option<T>, set: impl FnOnce(Self, T) -> Self) -> Self {
        match value {
            Some(value) => set(self, value),
            None => self,
        }
    }
}

impl<T> Maybe for T {}

impl Flags {
    pub fn text(&self, name: &str) -> Option<&str> {
        self.0.get(name).and_then(Value::as_str)
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub fn named<T: Named>(&self, name: &str) -> Result<Option<T>> {
        self.text(name).map(T::named).transpose()
    }

    fn owned(&self, name: &str) -> Option<String> {
        self.text(name).map(String::from)
    }

    fn number<T: std::str::FromStr>(&self, name: &str) -> Result<Option<T>> {
        self.text(name)
            .map(|text| {
                text.parse()
                    .map_err(|_| Error::input(format!("{name}: '{text}'")))
            })
            .transpose()
    }

    pub fn of_the_puzzle(&self) -> Self {
        let mut flags = self.clone();
        flags
            .0
            .retain(|name, _| name.starts_with("set.") || OF_THE_PUZZLE.contains(&name.as_str()));
        flags
    }

    pub fn setup(&self) -> Result<Setup> {
        let parameters = self
            .0
            .iter()
            .filter_map(|(name, value)| Some((name.strip_prefix("set.")?, value.as_str()?)));
        Ok(parameters
            .fold(Setup::default(), |setup, (name, value)| {
                setup.set(name, value)
            })
            .maybe(self.owned("start"), Setup::start)
            .maybe(self.owned("goal"), Setup::goal)
            .maybe(self.owned("move-order"), Setup::move_order)
            .stop_at_goal(self.has("stop-at-goal"))
            .maybe(self.number("max-states")?, Setup::max_states))
    }

    pub fn options(&self) -> Result<ExportOptions> {
        let highlight = if self.text("highlight") == Some("none") {
            Some(0)
        } else {
            self.number("highlight")?
        };
        Ok(ExportOptions::default()
            .maybe(self.named("notation")?, ExportOptions::notation)
            .maybe(self.named("table")?, ExportOptions::table)
            .maybe(self.named("view")?, ExportOptions::view)
            .maybe(self.named("unsafe")?, ExportOptions::unsafe_states)
            .maybe(self.named("layout")?, ExportOptions::layout)
            .maybe(self.named("labels")?, ExportOptions::labels)
            .maybe(self.named("page")?, ExportOptions::page)
            .maybe(self.named("direction")?, ExportOptions::direction)
            .maybe(self.named("theme")?, ExportOptions::theme)
            .maybe(self.number("depth")?, ExportOptions::depth)
            .maybe(highlight, ExportOptions::highlight)
            .maybe(self.number("max-nodes")?, ExportOptions::max_nodes)
            .maybe(self.number("dpi")?, ExportOptions::dpi)
            .maybe(self.number("limit")?, ExportOptions::path_limit)
            .maybe(self.owned("title"), ExportOptions::title)
            .maybe(self.owned("font"), ExportOptions::font)
            .merge_arrows(self.text("arrows") != Some("each"))
            .fit(self.has("fit"))
            .unreachable(self.has("unreachable"))
            .pictures(self.has("pictures"))
            .legend(!self.has("no-legend"))
            .byte_order_mark(true))
    }

    pub fn trace(&self) -> Result<TraceOptions> {
        Ok(TraceOptions::default()
            .maybe(self.number("limit")?, TraceOptions::limit)
            .maybe(self.number("max-depth")?, TraceOptions::max_depth)
            .maybe(self.named("ties")?, TraceOptions::ties)
            .maybe(self.named("goal-test")?, TraceOptions::goal_test)
            .repeats(!self.has("no-repeats")))
    }

    pub fn answers(&self, answers: Answers) -> Result<Answers> {
        Ok(answers
            .maybe(self.owned("column"), Answers::column)
            .maybe(self.number("header")?, Answers::header)
            .maybe(self.owned("fields"), Answers::fields))
    }

    /// `case` holds one experiment on each line.
    pub fn report(&self) -> Result<ReportOptions> {
        let cases = self
            .text("case")
            .unwrap_or_default()
            .lines()
            .map(str::trim)
            .filter(|case| !case.is_empty());
        Ok(cases
            .fold(ReportOptions::default(), ReportOptions::case)
            .maybe(self.named("search")?, ReportOptions::search)
            .maybe(self.owned("command"), ReportOptions::command))
    }
}
