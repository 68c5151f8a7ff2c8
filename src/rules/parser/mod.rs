//! Parses statements. Line ends and indentation mean nothing: a keyword begins each statement.

mod expression;

use super::lexer::{STATEMENTS, Token, spell, tokens};
use super::problem::{Checked, Diagnostic, Span, mismatch, problem};
use super::syntax::{
    Array, Assignment, Declaration, Expression, File, Label, Name, Parameter, Rule, Show,
};
use crate::puzzle::{Text, same_name, text};

const FORMAT_VERSION: i64 = 1;
/// The keywords within a rule, one of which a stray name may be meant for.
const CLAUSES: [&str; 6] = ["then", "cost", "if", "let", "and", "or"];

struct Parser {
    tokens: Vec<(Token, Span)>,
    at: usize,
    depth: usize,
}

pub fn parse(text: &str) -> Checked<File> {
    let mut parser = Parser { tokens: tokens(text)?, at: 0, depth: 0 };
    let mut file = File::default();
    while *parser.peek() != Token::End {
        parser.statement(&mut file)?;
        parser.eat(",");
    }
    Ok(File { end: parser.span(), ..file })
}

impl Parser {
    fn peek(&self) -> &Token {
        self.peek_past(0)
    }

    fn peek_past(&self, count: usize) -> &Token {
        self.tokens.get(self.at + count).map_or(&Token::End, |(token, _)| token)
    }

    fn is_ahead(&self, count: usize, word: &'static str) -> bool {
        *self.peek_past(count) == Token::Word(word)
    }

    fn span(&self) -> Span {
        self.tokens[self.at].1
    }

    /// From `start` to the last token taken.
    fn since(&self, start: Span) -> Span {
        start.to(self.tokens[self.at - 1].1)
    }

    /// Takes a keyword or sign, or a word such as `of` that is a keyword only here.
    fn eat(&mut self, word: &str) -> bool {
        let is_next = match self.peek() {
            Token::Word(next) => *next == word,
            Token::Name(next) => next.eq_ignore_ascii_case(word),
            _ => false,
        };
        self.at += usize::from(is_next);
        is_next
    }

    fn expected(&self, what: Text) -> Diagnostic {
        let found = match self.peek() {
            Token::End => text!("the end of the file", "文件末尾"),
            Token::Label(_) => text!("a label", "一个标签"),
            _ => text!("'{}'", "“{}”", spell(&self.tokens[self.at..=self.at])),
        };
        mismatch(self.span(), what, found)
    }

    fn expect(&mut self, word: &str) -> Checked<()> {
        if self.eat(word) { Ok(()) } else { Err(self.expected(text!("'{word}'", "“{word}”"))) }
    }

    fn name(&mut self) -> Checked<Name> {
        let missing = || self.expected(text!("a name", "一个名称"));
        match self.tokens[self.at].clone() {
            (Token::Name(text), span) => {
                self.at += 1;
                Ok(Name { text, span })
            }
            (Token::Word(word), _) if word.starts_with(char::is_alphabetic) => {
                Err(missing().help(text!(
                    "'{word}' is a keyword, in any letter case",
                    "“{word}”是关键字（不分大小写）"
                )))
            }
            _ => Err(missing()),
        }
    }

    /// One or more, with commas. A comma before the next statement is left alone.
    fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Checked<T>) -> Checked<Vec<T>> {
        let mut items = vec![item(self)?];
        let ends = |token: &Token| {
            *token == Token::End || matches!(token, Token::Word(word) if STATEMENTS.contains(word))
        };
        while !ends(self.peek_past(1)) && self.eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// `[a, b]` and `[a][b]` are the same.
    fn bracketed<T>(&mut self, item: impl Fn(&mut Self) -> Checked<T>) -> Checked<Vec<T>> {
        let mut items = Vec::new();
        while self.eat("[") {
            items.extend(self.list(&item)?);
            self.expect("]")?;
        }
        Ok(items)
    }

    fn quoted(&mut self) -> Option<String> {
        let Token::Label(text) = self.peek().clone() else { return None };
        self.at += 1;
        Some(text)
    }

    fn translation(&mut self, language: &str) -> Option<String> {
        (matches!(self.peek_past(1), Token::Label(_)) && self.eat(language))
            .then(|| self.quoted())?
    }

    /// A label and its translation, either of which may be missing. `unlabelled` is the English
    /// of something that has only a translation.
    fn label(&mut self, unlabelled: Option<&str>) -> Option<Label> {
        let start = self.span();
        let (first, zh) = (self.quoted(), self.translation("zh"));
        let en = first.or_else(|| self.translation("en"));
        let zh = zh.or_else(|| en.clone())?;
        let en = en.unwrap_or_else(|| unlabelled.unwrap_or(&zh).to_owned());
        Some(Label { text: Text::new(en, zh), span: self.since(start) })
    }

    fn needed_label(&mut self, what: Text) -> Checked<Label> {
        self.label(None).ok_or_else(|| self.expected(what))
    }

    /// The tokens from `start` to the last one taken, written out.
    fn spelt(&self, start: usize) -> String {
        spell(&self.tokens[start..self.at])
    }

    /// An expression, whose text is added to `texts`.
    fn spelt_expression(&mut self, texts: &mut Vec<String>) -> Checked<Expression> {
        let (start, expression) = (self.at, self.expression()?);
        texts.push(self.spelt(start));
        Ok(expression)
    }

    fn statement(&mut self, file: &mut File) -> Checked<()> {
        let span = self.span();
        let Some(keyword) = STATEMENTS.into_iter().find(|keyword| self.eat(keyword)) else {
            let unexpected = self.expected(text!(
                "a statement, such as var, rule or goal",
                "一条语句（如 var、rule 或 goal）"
            ));
            return Err(match self.peek() {
                Token::Name(typed) => {
                    unexpected.suggest(typed, STATEMENTS.into_iter().chain(CLAUSES))
                }
                Token::Word(":=") => unexpected.help(text!(
                    "assignments follow 'then', one after another, with no 'and'",
                    "赋值写在 then 之后，依次排列，不用 and 连接"
                )),
                _ => unexpected,
            });
        };
        if (keyword == "puzzle" && file.title.is_some())
            || (keyword == "show" && file.show.is_some())
        {
            return Err(problem(
                span,
                text!("a file has only one '{keyword}' line", "一个文件只能有一行 {keyword}"),
            ));
        }
        match keyword {
            "format" => self.format()?,
            "puzzle" => {
                file.title = Some(self.needed_label(text!("a title in quotes", "带引号的标题"))?);
                if self.eat("about") {
                    let story = text!("the rules in words, in quotes", "带引号的文字说明");
                    file.story = Some(self.needed_label(story)?);
                }
            }
            "estimate" => self.estimate(file, span)?,
            "show" => {
                let variables = self.list(Self::name)?;
                file.show = Some(Show {
                    variables,
                    places: self.eat("by").then(|| self.name()).transpose()?,
                });
            }
            "goal" => file.goals.push(self.spelt_expression(&mut file.goal_texts)?),
            "rule" => file.rules.push(self.rule()?),
            "unsafe" => file.dangers.push(self.danger(span)?),
            _ => file.declarations.push(self.declaration(keyword)?),
        }
        Ok(())
    }

    fn estimate(&mut self, file: &mut File, span: Span) -> Checked<()> {
        let name = self.is_ahead(1, "=").then(|| self.name()).transpose()?;
        self.at += usize::from(name.is_some());
        let clashes = |(other, ..): &(Option<Name>, _, _)| {
            other.as_ref().zip(name.as_ref()).is_none_or(|(a, b)| same_name(&a.text, &b.text))
        };
        if file.estimates.iter().any(clashes) {
            let fault = text!(
                "several estimates each need a name of their own",
                "多个 estimate 须各有不同的名称"
            );
            return Err(problem(span, fault).help(text!(
                "write them as in: estimate far = 3 - x",
                "请写作：estimate far = 3 - x"
            )));
        }
        let start = self.at;
        file.estimates.push((name, self.expression()?, self.spelt(start)));
        Ok(())
    }

    fn format(&mut self) -> Checked<()> {
        let Token::Number(number) = *self.peek() else {
            return Err(self.expected(text!("the format's number", "格式的编号")));
        };
        if number != FORMAT_VERSION {
            return Err(problem(
                self.span(),
                text!(
                    "this stategraph reads format {FORMAT_VERSION}; a later one needs a newer stategraph",
                    "本程序只能读取格式 {FORMAT_VERSION}；更新的格式需要更新版本的 stategraph"
                ),
            ));
        }
        self.at += 1;
        Ok(())
    }

    fn declaration(&mut self, keyword: &str) -> Checked<Declaration> {
        let name = self.name()?;
        if keyword == "set" {
            self.expect("=")?;
            let member = |parser: &mut Self| {
                let start = parser.at;
                let values = parser.values()?;
                Ok((values, parser.label(Some(&parser.spelt(start)))))
            };
            return Ok(Declaration::Set { name, members: self.list(member)? });
        }
        if keyword == "param" {
            let label = self.label(Some(&name.text));
            let range = self.eat("in").then(|| self.values()).transpose()?;
            self.expect("=")?;
            let default = self.expression()?;
            return Ok(Declaration::Parameter(Parameter { name, label, range, default }));
        }
        let (indices, label) = (self.bracketed(Self::index)?, self.label(Some(&name.text)));
        let mut values = None;
        if keyword == "var" {
            let example = |missing: Diagnostic| {
                missing.help(text!(
                    "a variable has values and a start: var x in 0..3 = 0",
                    "变量要有取值范围和初值：var x in 0..3 = 0"
                ))
            };
            self.expect("in").map_err(example)?;
            values = Some(self.values()?);
            self.expect("=").map_err(example)?;
        } else {
            self.expect("=")?;
        }
        Ok(Declaration::Array(Array {
            name,
            indices,
            label,
            values,
            initial: self.list(Self::expression)?,
        }))
    }

    /// All of a rule up to its effects. Its heading began at token `start`.
    fn premise(&mut self, name: Name, start: usize) -> Checked<Rule> {
        let mut rule = Rule { name, ..Rule::default() };
        if self.eat("(") && !self.eat(")") {
            rule.parameters = self.list(Self::binder)?;
            self.expect(")")?;
        }
        rule.wording.heading = self.spelt(start);
        rule.label = self.label(None);
        loop {
            let start = self.at;
            if self.eat("let") {
                let name = self.name()?;
                if !self.eat(":=") {
                    self.expect("=")?;
                }
                rule.lets.push((name, self.expression()?));
                rule.wording.condition.push(self.spelt(start));
            } else if self.eat("if") {
                rule.conditions.push(self.spelt_expression(&mut rule.wording.condition)?);
            } else if !self.cost(&mut rule)? {
                return Ok(rule);
            }
            self.eat(",");
        }
    }

    fn cost(&mut self, rule: &mut Rule) -> Checked<bool> {
        let (start, has_cost) = (self.at, rule.cost.is_none() && self.eat("cost"));
        if has_cost {
            rule.cost = Some(self.expression()?);
            rule.wording.effect.push(format!("cost {}", self.spelt(start + 1)));
        }
        Ok(has_cost)
    }

    fn danger(&mut self, span: Span) -> Checked<Rule> {
        let rule = self.premise(Name { text: "unsafe".to_owned(), span }, self.at)?;
        match (&rule.cost, rule.conditions.is_empty()) {
            (Some(cost), _) => {
                Err(problem(cost.span, text!("only a rule has a cost", "只有规则才有代价")))
            }
            (_, true) => Err(self.expected(text!("'if'", "“if”")).help(text!(
                "write: unsafe \"the reason\" if condition",
                "应写作：unsafe \"原因\" if 条件"
            ))),
            _ => Ok(rule),
        }
    }

    fn rule(&mut self) -> Checked<Rule> {
        let (start, name) = (self.at, self.name()?);
        let mut rule = self.premise(name, start)?;
        self.expect("then").map_err(|missing| match self.peek() {
            Token::Name(typed) => missing.suggest(typed, CLAUSES),
            Token::Word(":=") => missing.help(text!(
                "a condition compares with '='; assignments follow 'then'",
                "条件中用“=”比较；赋值写在 then 之后"
            )),
            _ => missing,
        })?;
        loop {
            let (start, target) = (self.at, self.name()?);
            let indices = self.bracketed(Self::expression)?;
            self.expect(":=").map_err(|missing| {
                missing.help(text!("an assignment is written x := 1", "赋值写作 x := 1"))
            })?;
            rule.effects.push(Assignment {
                target,
                indices,
                value: self.expression()?,
                each: self.each()?,
            });
            rule.wording.effect.push(self.spelt(start));
            self.eat(",");
            // Anything else may be a misspelt keyword, which the next statement reports better.
            if !matches!(
                (self.peek(), self.peek_past(1)),
                (Token::Name(_), Token::Word(":=" | "=" | "["))
            ) {
                self.cost(&mut rule)?;
                return Ok(rule);
            }
        }
    }
}
