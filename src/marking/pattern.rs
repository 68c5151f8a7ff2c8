//! Patterns over words, as regular expressions are over characters. They are data, in `patterns/`.
//!
//! A line `name = pattern` defines a name, or adds one more form to it. In a pattern:
//!
//! | Written | Matches |
//! |---|---|
//! | `number`, `who` | a word of that [sense](super::sense) or [class](super::classes), or a name defined above |
//! | `"moves"`, `"*ly"` | a word that is spelt so, or ends so |
//! | `a b`, `a \| b`, `(a)`, `()` | one after the other, either, a group, nothing |
//! | `a?`, `a*`, `a+` | at most one, any number, at least one |
//! | `a*+`, `a++` | the same, but only as many as there are |
//! | `a..b` | `a` until the first `b`, and that |
//! | `&a`, `!a`, `<a` | nothing, if `a` comes next, does not, or came just before |
//! | `@a` | nothing, if some word of the answer is an `a` |
//! | `role:a` | `a`, whose first word is reported under that role |
//!
//! Every repetition is bounded, so the work at one place does not grow with the answer.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::classes::{self, Classes};
use super::sense::Word;

const FILES: [&str; 5] = [
    include_str!("patterns/layout.txt"),
    include_str!("patterns/states.txt"),
    include_str!("patterns/moves.txt"),
    include_str!("patterns/crossings.txt"),
    include_str!("patterns/asides.txt"),
];
/// A repetition that takes all there is may be so many times longer than one that may stop anywhere.
const POSSESSIVE_REACH: usize = 12;

/// The forms of each name.
type Rules = FxHashMap<&'static str, Vec<Pattern>>;

static RULES: LazyLock<Rules> = LazyLock::new(|| {
    let mut rules = Rules::default();
    let lines = FILES.iter().flat_map(|file| file.lines());
    for line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (name, rest) = line.split_once(" = ").expect(line);
        let mut parser = Parser { rest, rules: &rules };
        let pattern = parser.choice();
        assert!(parser.rest.is_empty() && classes::named(name).is_none(), "{line}");
        rules.entry(name).or_default().push(pattern);
    }
    rules
});

#[derive(Clone, Copy)]
enum Pattern {
    Word(Classes),
    Spelling(&'static str),
    Anywhere(Classes),
    Sequence(&'static [Pattern]),
    Choice(&'static [Pattern]),
    Repeat { inner: &'static Pattern, is_possessive: bool },
    Ahead(&'static Pattern),
    Behind(&'static Pattern),
    Not(&'static Pattern),
    Role(&'static str, &'static Pattern),
}

impl Pattern {
    /// The rules are made once, and last as long as the program.
    fn kept(self) -> &'static Self {
        Box::leak(Box::new(self))
    }

    fn any_of(forms: Vec<Self>) -> Self {
        let union = forms.iter().try_fold(0, |all, form| match form {
            Self::Word(classes) => Some(all | classes),
            _ => None,
        });
        match (union, &forms[..]) {
            (Some(classes), _) => Self::Word(classes),
            (None, &[only]) => only,
            _ => Self::Choice(forms.leak()),
        }
    }

    fn all_of(parts: Vec<Self>) -> Self {
        if let [only] = parts[..] { only } else { Self::Sequence(parts.leak()) }
    }

    fn repeated(self, is_possessive: bool) -> Self {
        Self::Repeat { inner: self.kept(), is_possessive }
    }
}

struct Parser<'r> {
    rest: &'static str,
    rules: &'r Rules,
}

impl Parser<'_> {
    fn take(&mut self, sign: &str) -> bool {
        self.rest.strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn name(&mut self) -> &'static str {
        let is_part = |c: char| c.is_ascii_lowercase() || c == '-';
        let name;
        (name, self.rest) =
            self.rest.split_at(self.rest.find(|c| !is_part(c)).unwrap_or(self.rest.len()));
        name
    }

    fn choice(&mut self) -> Pattern {
        let mut forms = vec![self.sequence()];
        while self.take("|") {
            forms.push(self.sequence());
        }
        Pattern::any_of(forms)
    }

    fn sequence(&mut self) -> Pattern {
        let mut parts = Vec::new();
        loop {
            self.rest = self.rest.trim_start();
            if self.rest.is_empty() || self.rest.starts_with(['|', ')']) {
                return Pattern::all_of(parts);
            }
            parts.push(self.repetition());
        }
    }

    fn repetition(&mut self) -> Pattern {
        let one = self.atom();
        match ["*+", "++", "*", "+", "?", ".."].into_iter().find(|sign| self.take(sign)) {
            None => one,
            Some("?") => Pattern::any_of(vec![one, Pattern::Sequence(&[])]),
            Some("..") => {
                let end = self.atom();
                let other = Pattern::all_of(vec![Pattern::Not(end.kept()), one]);
                Pattern::all_of(vec![other.repeated(true), end])
            }
            Some(sign @ ("*" | "*+")) => one.repeated(sign == "*+"),
            Some(sign) => Pattern::all_of(vec![one, one.repeated(sign == "++")]),
        }
    }

    fn atom(&mut self) -> Pattern {
        match ["(", "\"", "&", "!", "<", "@"].into_iter().find(|sign| self.take(sign)) {
            Some("(") => {
                let inner = self.choice();
                assert!(self.take(")"), "a bracket is not closed");
                inner
            }
            Some("\"") => {
                let spelling;
                (spelling, self.rest) = self.rest.split_once('"').expect(self.rest);
                Pattern::Spelling(spelling)
            }
            Some("&") => Pattern::Ahead(self.atom().kept()),
            Some("!") => Pattern::Not(self.atom().kept()),
            Some("<") => Pattern::Behind(self.atom().kept()),
            Some(_) => Pattern::Anywhere(classes::named(self.name()).expect(self.rest)),
            None => {
                let name = self.name();
                if self.take(":") {
                    return Pattern::Role(name, self.atom().kept());
                }
                let rule = || self.rules.get(name).map(|forms| Pattern::any_of(forms.clone()));
                classes::named(name).map(Pattern::Word).or_else(rule).expect(name)
            }
        }
    }
}

/// The names that begin so, each also without that beginning.
pub fn names_after(prefix: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    RULES.keys().filter_map(move |name| Some((*name, name.strip_prefix(prefix)?)))
}

/// An answer, ready to be matched.
pub struct Text<'t> {
    pub words: Vec<Word<'t>>,
    pub classes: Vec<Classes>,
    /// The classes of all its words together.
    pub present: Classes,
    /// How often a part of a pattern may come.
    pub most_repeats: usize,
}

pub struct Match {
    pub end: usize,
    /// Each with the place of its word, in the order of the pattern.
    pub roles: Vec<(&'static str, usize)>,
}

impl Match {
    pub fn places(&self, wanted: &'static str) -> impl Iterator<Item = usize> {
        self.roles.iter().filter(move |(role, _)| *role == wanted).map(|&(_, at)| at)
    }

    pub fn has(&self, role: &'static str) -> bool {
        self.places(role).next().is_some()
    }
}

impl Text<'_> {
    /// Every way in which a name's forms match from `at` on.
    pub fn matches(&self, name: &str, at: usize) -> Vec<Match> {
        let mut matcher = Matcher { text: self, ends: Vec::new(), roles: Vec::new() };
        matcher.run(&Pattern::Choice(&RULES[name]), Thread { at, last_role: None }, false);
        let finish = |thread: &Thread| {
            let chain = std::iter::successors(thread.last_role, |&index| matcher.roles[index].1);
            let mut roles: Vec<_> = chain.map(|index| matcher.roles[index].0).collect();
            roles.reverse();
            Match { end: thread.at, roles }
        };
        matcher.ends.iter().map(finish).collect()
    }

    pub fn has(&self, name: &str, at: usize) -> bool {
        !self.matches(name, at).is_empty()
    }
}

#[derive(Clone, Copy)]
struct Thread {
    at: usize,
    last_role: Option<usize>,
}

struct Matcher<'m, 't> {
    text: &'m Text<'t>,
    /// A stack, on which each pattern leaves the threads that have matched it.
    ends: Vec<Thread>,
    /// Each links to the role before it, so that threads share their past.
    roles: Vec<((&'static str, usize), Option<usize>)>,
}

impl Matcher<'_, '_> {
    fn run(&mut self, pattern: &Pattern, thread: Thread, is_back: bool) {
        let (text, begin) = (self.text, self.ends.len());
        let place = thread.at.wrapping_sub(usize::from(is_back));
        let has_a_word = place < text.words.len();
        let past_the_word = Thread { at: place.wrapping_add(usize::from(!is_back)), ..thread };
        match *pattern {
            Pattern::Word(wanted) if has_a_word && text.classes[place] & wanted != 0 => {
                self.ends.push(past_the_word)
            }
            Pattern::Spelling(wanted) if has_a_word && is_spelt(text.words[place].text, wanted) => {
                self.ends.push(past_the_word)
            }
            Pattern::Anywhere(wanted) if text.present & wanted != 0 => self.ends.push(thread),
            Pattern::Word(_) | Pattern::Spelling(_) | Pattern::Anywhere(_) => {}
            Pattern::Sequence(parts) => self.sequence(parts, thread, is_back),
            Pattern::Choice(forms) => {
                for form in forms {
                    self.run(form, thread, is_back);
                }
            }
            Pattern::Repeat { inner, is_possessive } => {
                self.repeat(inner, is_possessive, thread, is_back)
            }
            Pattern::Ahead(inner) | Pattern::Behind(inner) => {
                self.run(inner, thread, matches!(pattern, Pattern::Behind(_)));
                self.ends.truncate(begin + 1);
                if let Some(end) = self.ends.get_mut(begin) {
                    end.at = thread.at;
                }
            }
            Pattern::Not(inner) => {
                self.run(inner, thread, false);
                if self.ends.len() == begin {
                    self.ends.push(thread)
                } else {
                    self.ends.truncate(begin)
                }
            }
            Pattern::Role(role, inner) => {
                self.run(inner, thread, is_back);
                for end in &mut self.ends[begin..] {
                    self.roles.push(((role, thread.at.min(end.at)), end.last_role));
                    end.last_role = Some(self.roles.len() - 1);
                }
            }
        }
    }

    fn sequence(&mut self, parts: &[Pattern], thread: Thread, is_back: bool) {
        let Some((first, rest)) = (if is_back { parts.split_last() } else { parts.split_first() })
        else {
            return self.ends.push(thread);
        };
        let begin = self.ends.len();
        self.run(first, thread, is_back);
        let between = begin..self.ends.len();
        if !rest.is_empty() && !between.is_empty() {
            for index in between.clone() {
                self.sequence(rest, self.ends[index], is_back);
            }
            self.ends.drain(between);
        }
    }

    /// Of the threads that come to one place, only the first goes on.
    fn repeat(&mut self, inner: &Pattern, is_possessive: bool, first: Thread, is_back: bool) {
        let most = self.text.most_repeats * if is_possessive { POSSESSIVE_REACH } else { 1 };
        let (begin, distance) = (self.ends.len(), |end: &Thread| end.at.abs_diff(first.at));
        self.ends.push(first);
        let (mut next, mut furthest) = (begin, first);
        while next < self.ends.len() && next - begin < most {
            let mut index = self.ends.len();
            self.run(inner, self.ends[next], is_back);
            while let Some(&end) = self.ends.get(index) {
                if distance(&end) > distance(&furthest) {
                    furthest = end;
                } else if self.ends[begin..index].iter().any(|other| other.at == end.at) {
                    self.ends.remove(index);
                    continue;
                }
                index += 1;
            }
            next += 1;
        }
        if is_possessive {
            self.ends.truncate(begin);
            self.ends.push(furthest);
        }
    }
}

fn is_spelt(word: &str, wanted: &str) -> bool {
    match wanted.strip_prefix('*') {
        Some(ending) => word.len() > ending.len() && word.ends_with(ending),
        None => word.eq_ignore_ascii_case(wanted),
    }
}
