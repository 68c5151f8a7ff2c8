//! Cuts a rule file into tokens. What a Chinese keyboard types means what it looks like.

use crate::text::text;
use unicode_normalization::UnicodeNormalization;

use super::problem::{Checked, Diagnostic, Span, limit, problem};

const LONGEST_WORD: usize = 200;

pub const STATEMENTS: [&str; 11] = [
    "format", "puzzle", "param", "set", "const", "var", "show", "goal", "rule", "unsafe",
    "estimate",
];
const OTHER_KEYWORDS: [&str; 12] =
    ["let", "if", "then", "else", "cost", "for", "in", "and", "or", "not", "true", "false"];

/// The longest first.
const SIGNS: [&str; 25] = [
    ":=", "==", "!=", "<>", "<=", ">=", "&&", "||", "..", "=", "<", ">", "!", "+", "-", "*", "/",
    "%", "(", ")", "[", "]", ",", ";", "∈",
];

fn usual_spelling(sign: &str) -> &str {
    match sign {
        "==" => "=",
        "<>" => "!=",
        "&&" => "and",
        "||" => "or",
        "!" => "not",
        ";" => ",",
        "∈" => "in",
        _ => sign,
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Name(String),
    Number(i64),
    Label(String),
    /// A keyword or a sign, in its usual spelling.
    Word(&'static str),
    End,
}

/// The plain characters that one typed character stands for.
fn plain(c: char) -> String {
    match c {
        '。' => ".",
        '、' => ",",
        '【' | '〔' | '「' => "[",
        '】' | '〕' | '」' => "]",
        '《' | '〈' => "<",
        '》' | '〉' => ">",
        '≠' => "!=",
        '≤' => "<=",
        '≥' => ">=",
        '×' => "*",
        '÷' => "/",
        '−' | '—' | '–' => "-",
        '∧' => "&&",
        '∨' => "||",
        '¬' => "!",
        '“' | '”' => "\"",
        '‘' | '’' => "'",
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => "",
        _ => return std::iter::once(c).nfkc().collect(),
    }
    .to_owned()
}

pub fn is_name_part(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Reads the label whose opening quote is at `start`, as it was typed. Returns it and its end.
fn label(text: &str, start: usize) -> Checked<(String, usize)> {
    let mut chars = text[start..].char_indices().take_while(|&(_, c)| c != '\n').peekable();
    let opening = chars.next().map_or('"', |(_, c)| c);
    // Between plain quotes, Chinese ones are text, unless nothing else closes the label.
    let (mut label, mut fallback) = (String::new(), None);
    while let Some((at, c)) = chars.next() {
        if plain(c) == plain(opening) {
            let closed = (label.clone(), start + at + c.len_utf8());
            if c == opening || !opening.is_ascii() {
                return Ok(closed);
            }
            fallback = fallback.or(Some(closed));
        }
        label.push(
            chars
                .next_if(|&(_, next)| c == '\\' && (next == opening || next == '\\'))
                .map_or(c, |(_, next)| next),
        );
        let span = Span { start, end: start + at };
        limit(label.len(), 10 * LONGEST_WORD, ["bytes in a label", "标签的字节数"], span)?;
    }
    fallback.ok_or_else(|| {
        problem(
            Span { start, end: start + opening.len_utf8() },
            text!("this label has no closing quote on its line", "这个标签在本行内没有结束的引号"),
        )
    })
}

pub fn tokens(text: &str) -> Checked<Vec<(Token, Span)>> {
    let mut chars = Vec::new();
    for (start, c) in text.char_indices() {
        chars.extend(
            plain(c).chars().map(|plain| (plain, Span { start, end: start + c.len_utf8() })),
        );
    }
    let (mut tokens, mut rest) = (Vec::new(), &chars[..]);
    while let Some(&(c, first)) = rest.first() {
        let run = |test: &dyn Fn(char, Span) -> bool| {
            rest.iter().take_while(|&&(c, span)| test(c, span)).count()
        };
        let begins =
            |sign: &str| sign.chars().eq(rest.iter().take(sign.chars().count()).map(|&(c, _)| c));
        let (length, token) = if c.is_whitespace() {
            (1, None)
        } else if c == '#' || begins("//") {
            (run(&|c, _| c != '\n'), None)
        } else if c == '"' || c == '\'' {
            let (label, end) = label(text, first.start)?;
            (run(&|_, span| span.start < end), Some(Token::Label(label)))
        } else if is_name_part(c) {
            let length = run(&|c, _| is_name_part(c));
            let word: String = rest[..length].iter().map(|&(c, _)| c).collect();
            (length, Some(word_token(word, first.to(rest[length - 1].1))?))
        } else if let Some(sign) = SIGNS.into_iter().find(|sign| begins(sign)) {
            let length = if sign == ".." { run(&|c, _| c == '.') } else { sign.chars().count() };
            (length, Some(Token::Word(usual_spelling(sign))))
        } else {
            return Err(unexpected(c, first));
        };
        tokens.extend(token.map(|token| (token, first.to(rest[length - 1].1))));
        rest = &rest[length..];
    }
    let last = tokens.last().map_or_else(Span::default, |(_, span)| *span);
    tokens.push((Token::End, last));
    Ok(tokens)
}

fn unexpected(c: char, span: Span) -> Diagnostic {
    let fault =
        problem(span, text!("'{}' has no meaning here", "“{}”在这里没有意义", c.escape_debug()));
    let help = match c {
        '.' => {
            text!("numbers are whole, and a range is written 1..3", "数字只能是整数；区间写作 1..3")
        }
        ':' => text!(
            "no colon is needed; an assignment is written x := 1",
            "不需要冒号；赋值写作 x := 1"
        ),
        '{' | '}' => text!(
            "a set needs no braces: set Bank = left, right",
            "集合不需要花括号：set Bank = left, right"
        ),
        _ => return fault,
    };
    fault.help(help)
}

fn word_token(word: String, span: Span) -> Checked<Token> {
    limit(word.len(), LONGEST_WORD, ["bytes in a name or number", "名称或数字的字节数"], span)?;
    if word.starts_with(|c: char| c.is_ascii_digit()) {
        return word.parse().map(Token::Number).map_err(|_| {
            if word.bytes().all(|byte| byte.is_ascii_digit()) {
                problem(span, text!("this number is too large", "这个数太大"))
            } else {
                problem(span, text!("a name cannot begin with a digit", "名称不能以数字开头"))
                    .help(text!("a product is written 2 * x", "乘法写作 2 * x"))
            }
        });
    }
    let keyword = STATEMENTS
        .iter()
        .chain(&OTHER_KEYWORDS)
        .find(|keyword| keyword.eq_ignore_ascii_case(&word));
    Ok(keyword.map_or(Token::Name(word), |keyword| Token::Word(keyword)))
}

/// Writes tokens out with even spacing, however they were typed.
pub fn spell(tokens: &[(Token, Span)]) -> String {
    let (mut text, mut is_glued, mut follows_value) = (String::new(), true, false);
    for (token, _) in tokens {
        let clings = matches!(token, Token::Word("," | ")" | "]" | "[" | ".."))
            || (*token == Token::Word("(") && follows_value);
        if !is_glued && !clings {
            text.push(' ');
        }
        match token {
            Token::Name(word) | Token::Label(word) => text += word,
            Token::Number(number) => text += &number.to_string(),
            Token::Word(word) => text += word,
            Token::End => {}
        }
        is_glued = matches!(token, Token::Word("(" | "[" | ".."))
            || (*token == Token::Word("-") && !follows_value);
        follows_value = matches!(token, Token::Name(_) | Token::Number(_) | Token::Word(")" | "]"));
    }
    text
}
