//! A table of contents, as the field that Word makes anew when it is asked to.

use super::flow::Set;
use super::styles::{CONTENTS, CONTENTS_HEADING};
use super::{FIRST_HEADING, field, field_head, field_mark, run};
use crate::document::{Block, Entry};
use crate::text::Lang;

/// Each heading has a bookmark that is numbered by its place in `all`.
pub fn contents(entries: &[Entry], all: &[Set], lang: Lang) -> String {
    let is_heading =
        |(_, set): &(usize, &Set)| matches!(set.block, Block::Heading(..) | Block::Appendix(_));
    let mut markup = CONTENTS_HEADING.text(lang.pick("Contents", "目录"));
    let headings = all.iter().enumerate().filter(is_heading);
    for (index, (entry, (at, set))) in entries.iter().zip(headings).enumerate() {
        let id = FIRST_HEADING + at;
        let page = field(&format!("PAGEREF _Ref{id} \\h"), &set.page.to_string());
        let mut runs = format!(
            r#"<w:hyperlink w:anchor="_Ref{id}">{}<w:r><w:tab/></w:r>{page}</w:hyperlink>"#,
            run(&entry.text)
        );
        if index == 0 {
            // The pages are only foreseen, so Word is to work them out when it opens the file.
            let head = field_head(r#"TOC \o "1-3" \h \u"#);
            runs = head.replacen("/>", r#" w:dirty="true"/>"#, 1) + &runs;
        }
        if index + 1 == entries.len() {
            runs += &field_mark("end");
        }
        markup += &CONTENTS[entry.level - 1].paragraph(&runs);
    }
    markup
}
