//! PDDL's text as nested lists of words, in lower case.

use crate::rules::problem::{ARGUMENTS, Checked, Span, limit, mismatch, problem, takes};
use crate::text::{Text, plain, text};

const MAX_DEPTH: usize = 100;

/// A word, or a list if the word is empty.
#[derive(Clone, Default)]
pub struct Tree {
    pub span: Span,
    pub word: String,
    pub items: Vec<Tree>,
}

impl Tree {
    /// The first item of a list, or else itself.
    pub fn first(&self) -> &Self {
        self.items.first().unwrap_or(self)
    }

    /// The first word of a list.
    pub fn head(&self) -> &str {
        self.items.first().map_or("", |first| &first.word)
    }

    pub fn rest(&self) -> &[Self] {
        self.items.get(1..).unwrap_or_default()
    }

    pub fn expected<T>(&self, wanted: Text) -> Checked<T> {
        let found = match &self.word[..] {
            "" => text!("a list in brackets", "一对括号"),
            word => text!("'{word}'", "“{word}”"),
        };
        Err(mismatch(self.span, wanted, found))
    }

    pub fn name(&self) -> Checked<&str> {
        if self.word.is_empty() { self.expected(text!("a name", "名称")) } else { Ok(&self.word) }
    }

    pub fn list(&self) -> Checked<&[Self]> {
        if self.word.is_empty() {
            Ok(&self.items)
        } else {
            self.expected(text!("a list in brackets", "一对括号"))
        }
    }

    pub fn check_count(&self, count: usize) -> Checked<()> {
        takes(self.span, &self.first().word, count, ARGUMENTS, self.rest().len())
    }

    pub fn arguments<const COUNT: usize>(&self) -> Checked<[&Self; COUNT]> {
        self.check_count(COUNT)?;
        Ok(std::array::from_fn(|index| &self.rest()[index]))
    }

    pub fn argument(&self) -> Checked<&Self> {
        self.arguments().map(|[only]| only)
    }

    /// The parts of an `and`, or else itself. An empty list has none.
    pub fn conjuncts(&self) -> Vec<&Self> {
        if self.head() == "and" || (self.word.is_empty() && self.items.is_empty()) {
            self.rest().iter().flat_map(Self::conjuncts).collect()
        } else {
            vec![self]
        }
    }

    /// On one line, with some variables replaced by their values.
    pub fn written(&self, values: &[(&str, &str)]) -> String {
        if !self.word.is_empty() {
            let value = values.iter().find(|(variable, _)| *variable == self.word);
            return value.map_or(&self.word[..], |(_, value)| value).to_owned();
        }
        let items: Vec<_> = self.items.iter().map(|item| item.written(values)).collect();
        format!("({})", items.join(" "))
    }
}

/// The names in `a b - block c`, each with its type if it has one.
pub fn typed_list(items: &[Tree]) -> Checked<Vec<(&Tree, Option<&Tree>)>> {
    let (mut names, mut typed, mut items) = (Vec::new(), 0, items.iter());
    while let Some(item) = items.next() {
        if item.word != "-" {
            names.push((item, None));
            continue;
        }
        let lacking = || problem(item.span, text!("a type must follow '-'", "“-”后面应是类型"));
        let kind = items.next().ok_or_else(lacking)?;
        names[typed..].iter_mut().for_each(|(_, own)| *own = Some(kind));
        typed = names.len();
    }
    Ok(names)
}

/// The words and brackets from `start` on, without comments.
pub fn words(text: &str, mut start: usize) -> impl Iterator<Item = Tree> {
    let is_a_gap = |c: char| c.is_whitespace() || ",，、".contains(c);
    std::iter::from_fn(move || {
        let mut rest = text[start..].trim_start_matches(is_a_gap);
        while rest.starts_with([';', '；']) {
            rest = rest.trim_start_matches(|c| c != '\n').trim_start_matches(is_a_gap);
        }
        let first = rest.chars().next()?;
        let after = &rest[first.len_utf8()..];
        // A type may be joined to its dash, and a variable to the word before it.
        let stands_alone =
            "()（）".contains(first) || (first == '-' && after.starts_with(char::is_alphabetic));
        let ends = |c: char| stands_alone || is_a_gap(c) || "()（）;；?？".contains(c);
        let length = first.len_utf8() + after.find(ends).unwrap_or(after.len());
        let span = Span { start: text.len() - rest.len(), end: text.len() - rest.len() + length };
        start = span.end;
        Some(Tree { span, word: plain(&rest[..length]).to_lowercase(), items: Vec::new() })
    })
    .filter(|tree| !tree.word.is_empty())
}

/// How many brackets are open at a keyword. That finds a lost bracket long before the end does.
fn usual_depth(word: &str) -> Option<usize> {
    match word {
        "define" => Some(1),
        ":types" | ":constants" | ":predicates" | ":functions" | ":action" | ":parameters"
        | ":precondition" | ":effect" | ":objects" | ":init" | ":goal" | ":metric" => Some(2),
        _ => None,
    }
}

pub fn parse(text: &str, start: usize) -> Checked<Vec<Tree>> {
    let (mut open, mut done) = (Vec::<Tree>::new(), Vec::new());
    let unclosed = |list: &Tree| {
        problem(list.span, text!("this bracket is not closed", "这个括号没有闭合"))
            .help(text!("a ) is missing after it", "它后面少了一个 )"))
    };
    let surplus = |word: &Tree| {
        problem(word.span, text!("up to here, there is one ) too many", "到这里为止多了一个 )"))
    };
    for word in words(text, start) {
        let is_first = open.last().is_some_and(|list| list.items.is_empty());
        match usual_depth(&word.word) {
            Some(depth) if open.len() > depth => {
                return Err(unclosed(&open[open.len() - 1 - usize::from(is_first)]));
            }
            Some(depth) if open.len() < depth => return Err(surplus(&word)),
            _ => {}
        }
        let tree = match &word.word[..] {
            "(" => {
                limit(open.len() + 1, MAX_DEPTH, ["nested brackets", "括号的层数"], word.span)?;
                open.push(Tree { span: word.span, ..Tree::default() });
                continue;
            }
            ")" => {
                let list = open.pop().ok_or_else(|| surplus(&word))?;
                Tree { span: list.span.to(word.span), ..list }
            }
            _ => word,
        };
        open.last_mut().map_or(&mut done, |list| &mut list.items).push(tree);
    }
    open.last().map_or(Ok(done), |list| Err(unclosed(list)))
}
