//! What a rule file says about itself in words and scenes.

use super::{Origin, RulePuzzle};
use crate::message::Notice;
use crate::puzzle::{
    Action, Art, KnownFacts, Lang, Lesson, Notation, Operator, Puzzle, Remark, State, Text, text,
    tr,
};
use crate::rules::problem::problem;
use crate::rules::scene;
use crate::shape::Scene;
use std::sync::atomic::Ordering;

impl Lesson for RulePuzzle {
    fn notation(&self) -> Notation {
        if self.schema().sides.is_some() {
            Notation::Banks
        } else if self.about.shows_facts {
            Notation::Facts
        } else {
            Notation::Compact
        }
    }

    fn title_without_goal(&self, lang: Lang) -> Option<String> {
        Some(self.about.title_without_goal.as_ref()?.get(lang).to_owned())
    }

    fn kinds(&self) -> Vec<Text> {
        self.rules.origins.iter().map(|origin| origin.name.as_str().into()).collect()
    }

    fn kind_of(&self, action: Action) -> usize {
        self.rules.rules[action.0 as usize].origin
    }

    fn warnings(&self) -> Vec<Notice> {
        let idle =
            self.rules.origins.iter().filter(|origin| !origin.has_fired.load(Ordering::Relaxed));
        let warning = |Origin { name, span, .. }: &Origin| {
            let idle = problem(*span, text!("rule '{name}' never fires", "规则“{name}”从未被使用"));
            self.source.warning(idle.help(text!(
                "in no reachable state does it apply and change something",
                "在所有可达状态下，它都不适用或不改变状态"
            )))
        };
        idle.take(20).map(warning).collect()
    }

    fn story(&self, lang: Lang) -> Option<&str> {
        Some(self.about.story.as_ref()?.get(lang))
    }

    fn statement(&self, own_goal: bool, lang: Lang) -> Option<String> {
        let (file, goal) = (&self.source.name, &self.about.goal);
        let danger = |origin: &Origin| {
            let danger = origin.wording.condition.join("; ");
            tr!(lang, " A state is unsafe if {danger}.", "满足 {danger} 的状态不安全。")
        };
        let dangers: String = self.dangers.origins.iter().map(danger).collect();
        let aim = if own_goal {
            tr!(lang, " The goal is {goal}.", "，目标条件是 {goal}")
        } else {
            String::new()
        };
        // A story tells of the file's own goal.
        let story = self.story(lang).filter(|_| own_goal);
        let story = story.map_or_else(String::new, |story| tr!(lang, "{story} ", "{story}"));
        Some(tr!(
            lang,
            "{story}The rule file {file} defines the puzzle.{aim}{dangers}",
            "{story}本题由规则文件 {file} 定义{aim}。{dangers}"
        ))
    }

    fn operators(&self, _lang: Lang) -> Box<dyn Iterator<Item = Operator> + '_> {
        Box::new(self.rules.origins.iter().map(|Origin { wording, .. }| Operator {
            name: wording.heading.clone(),
            condition: wording.condition.join("; "),
            effect: wording.effect.join("; "),
        }))
    }

    fn explain(&self, from: &State, action: Action, lang: Lang) -> Vec<Remark> {
        let rule = &self.rules.rules[action.0 as usize];
        let wording = &self.rules.origins[rule.origin].wording;
        let changes =
            self.take(action.0 as usize, from).map(|(to, _)| self.schema().changes(from, &to));
        let remarks = [
            (tr!(lang, "Rule", "规则"), wording.heading.clone()),
            (tr!(lang, "Bindings", "变量绑定"), self.bindings(&self.rules, rule, from, lang)),
            (tr!(lang, "Condition", "条件"), wording.condition.join("; ")),
            (tr!(lang, "Changes", "状态变化"), changes.unwrap_or_default()),
        ];
        remarks.into_iter().filter(|(_, text)| !text.is_empty()).collect()
    }
}

impl KnownFacts for RulePuzzle {
    fn count_if_all_legal(&self) -> Option<u64> {
        self.schema().combinations().filter(|_| self.dangers.rules.is_empty())
    }

    fn status_work(&self) -> u64 {
        1 + self.about.status_steps as u64 / 300
    }
}

impl Art for RulePuzzle {
    fn grid(&self) -> Option<[usize; 2]> {
        let (schema, board) = (self.schema(), self.about.board.as_ref()?);
        let is_whole = schema.sides.is_none() && schema.fields.len() == board.cells.len();
        is_whole.then_some([board.rows, board.columns])
    }

    fn scene(&self, state: &State, lang: Lang) -> Option<Scene> {
        match &self.schema().sides {
            Some(sides) => scene::places(self.schema(), sides, state, lang),
            None => scene::board(self.schema(), self.about.board.as_ref()?, state, lang),
        }
    }
}
