//! Reads the sections of a domain and its problem. Requirements are passed over, since the text shows what it uses.

use rustc_hash::{FxHashMap, FxHashSet};

use super::formula::whole_number;
use super::task::{Action, Objects, Symbol, Task};
use super::tree::{Tree, typed_list};
use crate::rules::problem::{self, Checked, Diagnostic, limit, problem};
use crate::text::text;

const MAX_TYPES: usize = 500;
const MAX_OBJECTS: usize = 10_000;
const MAX_BOUND: usize = 50;
const ROOT_TYPE: &str = "object";
pub const TOTAL_COST: &str = "total-cost";
/// In the order in which they are read. So a domain may name its problem's objects.
const SECTIONS: [&str; 12] = [
    ":domain",
    ":requirements",
    ":types",
    ":constants",
    ":objects",
    ":predicates",
    ":functions",
    ":metric",
    ":action",
    ":init",
    ":goal",
    ":constraints",
];
/// Parts of PDDL and its extensions that no state graph here can hold.
const UNSUPPORTED: &str = ":derived :axiom :durative-action :process :event :task :method :htn :vars :observe \
    / scale-up scale-down oneof probabilistic preference sometime sometime-after sometime-before at-most-once \
    within always-within hold-during hold-after";

pub fn unsupported(name: &Tree) -> Diagnostic {
    let written = name.written(&[]);
    problem(name.span, text!("PDDL's '{written}' is not supported", "不支持 PDDL 的“{written}”"))
}

pub fn unknown<'k>(
    name: &Tree,
    what: [&str; 2],
    known: impl IntoIterator<Item = &'k str>,
) -> Diagnostic {
    if UNSUPPORTED.split(' ').any(|other| other == name.word) {
        return unsupported(name);
    }
    problem::unknown(name.span, what, &name.word, known)
}

fn declared_twice(name: &Tree) -> Diagnostic {
    problem::declared_twice(name.span, &name.word)
}

#[derive(Default)]
pub struct Reader {
    pub task: Task,
    subtypes: FxHashMap<String, FxHashSet<String>>,
    /// Each object with a type that it was given.
    memberships: Vec<(u32, String)>,
    /// By the type as it is written.
    members: FxHashMap<String, Objects>,
    pub objects: FxHashMap<String, u32>,
    /// By name, and whether it is a function.
    pub symbols: FxHashMap<(String, bool), u32>,
    /// The variables, innermost last.
    pub bound: Vec<String>,
    /// The objects that each of those ranges over.
    pub ranges: Vec<Objects>,
}

/// Each is a `(define (KIND NAME) …)`.
pub fn read(domain: &Tree, problem_tree: &Tree) -> Checked<Task> {
    let mut reader = Reader::default();
    reader.task.domain = domain.items[1].argument()?.word.clone();
    reader.task.name = problem_tree.items[1].argument()?.clone();
    reader.subtypes.entry(ROOT_TYPE.to_owned()).or_default();
    let mut sections = Vec::new();
    for section in [domain, problem_tree].iter().flat_map(|define| &define.items[2..]) {
        let keyword = section.list()?.first().unwrap_or(section);
        let rank = SECTIONS.iter().position(|known| *known == keyword.word);
        sections
            .push((rank.ok_or_else(|| unknown(keyword, ["section", "段落"], SECTIONS))?, section));
    }
    sections.sort_by_key(|&(rank, _)| rank);
    sections.iter().try_for_each(|(_, section)| reader.section(section))?;
    let mut goals = sections.iter().filter(|(_, section)| section.head() == ":goal");
    match (goals.next(), goals.next()) {
        (None, _) => Err(problem(
            reader.task.name.span,
            text!("the problem has no :goal", "问题中没有 :goal"),
        )),
        (_, Some((_, second))) => Err(declared_twice(&second.items[0])),
        _ => Ok(reader.task),
    }
}

impl Reader {
    fn section(&mut self, section: &Tree) -> Checked<()> {
        let (rest, mut parts) = (section.rest(), section.rest().iter().flat_map(Tree::conjuncts));
        match section.head() {
            ":domain" => self.check_domain(section.argument()?),
            ":types" => typed_list(rest)?
                .into_iter()
                .try_for_each(|(name, parent)| self.declare_type(name, parent)),
            ":constants" | ":objects" => typed_list(rest)?
                .into_iter()
                .try_for_each(|(name, kind)| self.declare_object(name, kind)),
            ":predicates" => rest.iter().try_for_each(|head| self.declare_symbol(head, false)),
            ":functions" => typed_list(rest)?.into_iter().try_for_each(|(head, kind)| match kind {
                Some(kind) if kind.word != "number" => kind.expected(text!("'number'", "“number”")),
                _ => self.declare_symbol(head, true),
            }),
            ":metric" => self.metric(section),
            ":action" => self.action(section),
            ":init" => parts.try_for_each(|fact| self.initial(fact)),
            ":goal" => self.conditions(rest).map(|goals| self.task.goals.extend(goals)),
            ":constraints" => parts.try_for_each(|written| {
                self.constraint(written)
                    .map(|formula| self.task.constraints.push((written.clone(), formula)))
            }),
            _ => Ok(()),
        }
    }

    fn check_domain(&self, named: &Tree) -> Checked<()> {
        let (name, known) = (named.name()?, &self.task.domain);
        if name == known {
            return Ok(());
        }
        Err(problem(
            named.span,
            text!(
                "the problem is for the domain '{name}', but the domain is called '{known}'",
                "问题要用领域“{name}”，而给出的领域叫“{known}”"
            ),
        ))
    }

    fn declare_type(&mut self, name: &Tree, parent: Option<&Tree>) -> Checked<()> {
        let parent = parent.map_or(Ok(ROOT_TYPE), Tree::name)?;
        self.subtypes.entry(name.name()?.to_owned()).or_default();
        self.subtypes.entry(parent.to_owned()).or_default().insert(name.word.clone());
        limit(self.subtypes.len(), MAX_TYPES, ["types", "类型数"], name.span)
    }

    fn type_name<'t>(&self, kind: Option<&'t Tree>) -> Checked<&'t str> {
        let Some(kind) = kind else { return Ok(ROOT_TYPE) };
        if self.subtypes.contains_key(kind.name()?) {
            Ok(&kind.word)
        } else {
            Err(unknown(kind, ["type", "类型"], self.subtypes.keys().map(String::as_str)))
        }
    }

    fn declare_object(&mut self, name: &Tree, kind: Option<&Tree>) -> Checked<()> {
        let kind = self.type_name(kind)?;
        let object = *self.objects.entry(name.name()?.to_owned()).or_insert_with(|| {
            self.task.objects.push(name.word.clone());
            self.task.objects.len() as u32 - 1
        });
        self.memberships.push((object, kind.to_owned()));
        limit(self.memberships.len(), MAX_OBJECTS, ["objects", "对象数"], name.span)
    }

    /// The objects of a type or an `either`, and of its subtypes.
    fn objects_of(&mut self, kind: Option<&Tree>) -> Checked<Objects> {
        let written = kind.map_or_else(String::new, |kind| kind.written(&[]));
        if let Some(known) = self.members.get(&written) {
            return Ok(known.clone());
        }
        let mut open = match kind {
            Some(kind) if kind.head() == "either" => {
                kind.rest().iter().map(|one| self.type_name(Some(one))).collect::<Checked<_>>()?
            }
            _ => vec![self.type_name(kind)?],
        };
        let mut types = FxHashSet::default();
        while let Some(kind) = open.pop() {
            if types.insert(kind) {
                open.extend(self.subtypes[kind].iter().map(String::as_str));
            }
        }
        let belongs = |kind: &str| types.contains(kind) || types.contains(ROOT_TYPE);
        let members = self.memberships.iter().filter(|(_, kind)| belongs(kind));
        let mut objects: Vec<_> = members.map(|&(object, _)| object).collect();
        objects.sort_unstable();
        objects.dedup();
        Ok(self.members.entry(written).insert_entry(objects.into()).get().clone())
    }

    /// Runs `read` with these variables bound, and gives the objects that each ranges over.
    pub fn with_variables<T>(
        &mut self,
        variables: &[Tree],
        read: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<(Vec<Objects>, T)> {
        let outer = self.bound.len();
        for (name, kind) in typed_list(variables)? {
            if !name.word.starts_with('?') {
                return name.expected(text!("a variable such as ?x", "?x 这样的变量"));
            }
            limit(
                self.bound.len() + 1,
                MAX_BOUND,
                ["names bound at once", "同时绑定的名称数"],
                name.span,
            )?;
            let objects = self.objects_of(kind)?;
            self.ranges.push(objects);
            self.bound.push(name.word.clone());
        }
        let result = read(self)?;
        self.bound.truncate(outer);
        Ok((self.ranges.split_off(outer), result))
    }

    fn declare_symbol(&mut self, head: &Tree, is_function: bool) -> Checked<()> {
        let name = head.list()?.first().unwrap_or(head);
        let (parameters, ()) = self.with_variables(head.rest(), |_| Ok(()))?;
        match self.symbols.get(&(name.name()?.to_owned(), is_function)) {
            Some(&known) if self.task.symbols[known as usize].parameters == parameters => {}
            Some(_) => return Err(declared_twice(name)),
            None => self.add_symbol(&name.word, parameters, is_function),
        }
        Ok(())
    }

    pub fn add_symbol(&mut self, name: &str, parameters: Vec<Objects>, is_function: bool) {
        let name = name.to_owned();
        self.symbols.insert((name.clone(), is_function), self.task.symbols.len() as u32);
        self.task.symbols.push(Symbol { name, parameters, is_function, ..Symbol::default() });
    }

    fn metric(&mut self, section: &Tree) -> Checked<()> {
        let [aim, measure] = section.arguments()?;
        if aim.word != "minimize" || ["+", "-", "*"].contains(&measure.head()) {
            return Err(unsupported(section).help(text!(
                "a metric can minimize one function, such as (total-cost)",
                "度量只能最小化一个函数，如 (total-cost)"
            )));
        }
        // Without durations, that is the number of steps.
        if ![measure.head(), &measure.word].contains(&"total-time") {
            self.task.metric = Some(self.atom(measure, true)?.fact(&[]));
        }
        Ok(())
    }

    fn action(&mut self, section: &Tree) -> Checked<()> {
        const KEYWORDS: [&str; 3] = [":parameters", ":precondition", ":effect"];
        let (name, mut parts) = (section.items.get(1).unwrap_or(section), [None; 3]);
        if self.task.actions.iter().any(|other| other.name.word == name.word) {
            return Err(declared_twice(name));
        }
        name.name()?;
        for pair in section.items[2..].chunks(2) {
            pair[0].name().map_err(|fault| {
                fault.help(text!("join several with (and …)", "多项要用 (and …) 连接"))
            })?;
            let at = KEYWORDS.iter().position(|known| *known == pair[0].word);
            let at = at.ok_or_else(|| unknown(&pair[0], ["keyword", "关键字"], KEYWORDS))?;
            if parts[at].replace(&pair[pair.len() - 1]).is_some() {
                return Err(declared_twice(&pair[0]));
            }
        }
        let nothing = Tree::default();
        let [variables, precondition, effect] = parts.map(|part| part.unwrap_or(&nothing));
        let (parameters, (variables, preconditions, effects)) =
            self.with_variables(variables.list()?, |reader| {
                if (1..reader.bound.len()).any(|at| reader.bound[..at].contains(&reader.bound[at]))
                {
                    return variables
                        .expected(text!("variables that all differ", "各不相同的变量"));
                }
                let preconditions = reader.conditions(std::slice::from_ref(precondition))?;
                Ok((reader.bound.clone(), preconditions, reader.effects(effect)?))
            })?;
        let (name, written_effect) = (name.clone(), effect.clone());
        self.task.actions.push(Action {
            name,
            variables,
            parameters,
            preconditions,
            effects,
            written_effect,
        });
        Ok(())
    }

    fn initial(&mut self, tree: &Tree) -> Checked<()> {
        let (atom, value) = match tree.head() {
            "=" => {
                let [function, value] = tree.arguments()?;
                (self.atom(function, true)?, whole_number(value)?)
            }
            "not" => (self.atom(tree.argument()?, false)?, 0),
            _ => (self.atom(tree, false)?, 1),
        };
        if *self.task.values.entry(atom.fact(&[])).or_insert(value) != value {
            return Err(problem(
                tree.span,
                text!("this contradicts an earlier part of :init", "这与 :init 中前面的内容矛盾"),
            ));
        }
        Ok(())
    }
}
