//! The text that a label shows.

/// Tags of style vanish, and those that part lines or cells leave a space.
pub fn without_tags(html: &str) -> String {
    const STYLES: [&str; 11] =
        ["b", "i", "u", "o", "s", "em", "strong", "sub", "sup", "font", "span"];
    let mut pieces = html.split('<');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let is_tag = piece.starts_with(|c: char| c.is_ascii_alphabetic() || "/!".contains(c));
        match piece.split_once('>').filter(|_| is_tag) {
            Some((tag, after)) => {
                let name = tag.trim_matches('/').split(' ').next().unwrap_or_default();
                if !STYLES.iter().any(|style| style.eq_ignore_ascii_case(name)) {
                    text.push(' ');
                }
                text += after;
            }
            None => text.extend(["<", piece]),
        }
    }
    text
}
