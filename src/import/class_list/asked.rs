//! The things that an exercise sheet asks for, and the words that label them.

use crate::named::named;
use crate::puzzle::plain;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Asked {
    Order,
    Path,
    Cost,
}

named!(Asked: Order "order", Path "path", Cost "cost");

/// A label that holds another comes before it.
const LABELS: [(Asked, &str); 3] = [
    (Asked::Cost, "path cost|path_cost|total cost|cost|路径代价|总代价|代价|花费|费用"),
    (
        Asked::Order,
        "order of expansion|expansion order|expansion|expanded|visited|order|扩展顺序|访问顺序|搜索顺序|顺序",
    ),
    (Asked::Path, "cheapest path|shortest path|path|route|最短路径|解路径|路径"),
];

/// After one of these, as in "no path", the word is the answer and no label.
const DENIALS: [&str; 5] = ["no ", "No ", "没有", "无", "不存在"];

/// The label that the text begins with, and its length.
fn label_at(text: &str) -> Option<(Asked, usize)> {
    let mut labels = LABELS
        .iter()
        .flat_map(|&(asked, labels)| labels.split('|').map(move |label| (asked, label)));
    let is_there = |(_, label): &(Asked, &str)| {
        text.split_at_checked(label.len()).is_some_and(|(word, rest)| {
            word.eq_ignore_ascii_case(label)
                && !(label.is_ascii() && rest.starts_with(|c: char| c.is_ascii_alphabetic()))
        })
    };
    labels.find(is_there).map(|(asked, label)| (asked, label.len()))
}

fn tidy(part: &str) -> String {
    let part =
        part.strip_prefix(" is ").unwrap_or(part).trim_start_matches([' ', ':', '=', '为', '是']);
    part.trim_end_matches([' ', '\n', ',', ';', '.', '。', '(']).to_owned()
}

/// The text before any label, and each label with the text after it.
pub fn labelled(cell: &str) -> (String, Vec<(Asked, String)>) {
    let text = plain(cell);
    let (mut labels, mut texts, mut begin) = (Vec::new(), Vec::new(), 0);
    for (at, next) in text.char_indices() {
        let (before, rest) = text.split_at(at);
        let is_within_word = next.is_ascii() && before.ends_with(|c: char| c.is_ascii_alphabetic());
        let is_denied = DENIALS.iter().any(|word| before.ends_with(word));
        if at >= begin
            && !is_within_word
            && !is_denied
            && let Some((asked, length)) = label_at(rest)
        {
            labels.push(asked);
            texts.push(tidy(&before[begin..]));
            begin = at + length;
        }
    }
    texts.push(tidy(&text[begin..]));
    (texts.remove(0), labels.into_iter().zip(texts).collect())
}

/// What a heading such as "Path found" or "Cost of the path" asks for.
pub fn headed(heading: &str) -> Option<Asked> {
    let (_, labels) = labelled(heading);
    LABELS
        .into_iter()
        .map(|(asked, _)| asked)
        .find(|asked| labels.iter().any(|(found, _)| found == asked))
}
