//! What the grammar of DOT allows, but nobody means: it would become a node, or lose a cost.

use super::Parser;
use super::lexer::{Kind, Token};
use crate::error::{Error, Result, invalid};
use crate::message::say;

const COMPASS: [&str; 10] = ["n", "ne", "e", "se", "s", "sw", "w", "nw", "c", "_"];

fn misplaced_cost(row: usize) -> Error {
    invalid!(
        "in DOT a cost is written as in [label=5], a remark follows //, \
         and a colon names a port of a node",
        "在 DOT 中，代价应写作 [label=5] 的形式，\
         注释前应加 //，冒号表示节点的端口"
    )
    .at_row(row)
}

impl Parser<'_> {
    /// To DOT these are letters, so they would run names together or spoil a number.
    pub(super) fn check_signs(&self, token: &Token, signs: &str) -> Result<()> {
        match token.text.chars().find(|&c| token.kind == Kind::Bare && signs.contains(c)) {
            Some(sign) => Err(invalid!("DOT has no sign {sign}", "DOT 中没有“{sign}”这个符号")
                .remedy(say!(
                    "type it in ASCII, or put the name in plain quotes",
                    "请用半角输入，或给名称加上半角引号"
                ))
                .at_row(self.row)),
            None => Ok(()),
        }
    }

    /// A port only says where an edge touches its node.
    pub(super) fn skip_port(&mut self, node: usize) -> Result<()> {
        for _ in 0..2 {
            if !self.next.is(":") {
                break;
            }
            let colon = self.advance()?;
            let port = self.name()?;
            // A heading such as "Edges:" would take the place of the next node, and "B: 5" lose its cost.
            let has_fields = self.drawing.nodes[node].attributes.get("label").is_some();
            let is_prose = port.follows_space
                && !colon.follows_space
                && !has_fields
                && !COMPASS.contains(&&*port.text);
            if is_prose || port.row > colon.row {
                return Err(misplaced_cost(colon.row));
            }
        }
        Ok(())
    }

    /// By the grammar, `A -> B 5` is an edge and a node called 5.
    pub(super) fn check_no_cost_follows(&self, tail: Option<&usize>) -> Result<()> {
        let is_number = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
        let follows =
            self.next.kind == Kind::Bare && self.next.row == self.row && is_number(&self.next.text);
        if follows && tail.is_some_and(|&tail| !is_number(&self.drawing.graph.nodes[tail].name)) {
            return Err(misplaced_cost(self.row));
        }
        Ok(())
    }
}
