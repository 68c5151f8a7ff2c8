//! Compiles ground expressions into closures over packed states.

use super::code::{Code, Outcome, Slots, Trouble, fault};
use super::syntax::Operator;
use crate::puzzle::State;

pub type Compiled = Box<dyn Fn(&State) -> Outcome + Send + Sync>;

pub fn compile(code: &Code, slots: &Slots) -> Compiled {
    let one = |code: &Code| compile(code, slots);
    match code {
        &Code::Constant(value) => Box::new(move |_| Ok(value)),
        &Code::Read(slot) => {
            let slot = slots[slot].clone();
            Box::new(move |state| Ok(slot.read(state)))
        }
        Code::Fail(fault) => {
            let fault = fault.clone();
            Box::new(move |_| Err(fault.clone()))
        }
        &Code::Binary(operator, ref parts, span) => {
            // The commonest test of all needs only the stored bits.
            if let (
                Operator::Equal | Operator::Unequal,
                &[Code::Read(slot), Code::Constant(value)],
            ) = (operator, &**parts)
            {
                let (field, stored, wanted) =
                    (slots[slot].field, slots[slot].stored(value), operator == Operator::Equal);
                return Box::new(move |state| {
                    Ok(((Some(field.get(state)) == stored) == wanted).into())
                });
            }
            let [a, b] = parts.each_ref().map(one);
            Box::new(move |state| operator.apply(a(state)?, b(state)?, span))
        }
        &Code::Junction { decisive, ref parts } => {
            let parts: Vec<_> = parts.iter().map(one).collect();
            Box::new(move |state| {
                for part in &parts {
                    if part(state)? == decisive {
                        return Ok(decisive);
                    }
                }
                Ok(1 - decisive)
            })
        }
        Code::Conditional(parts) => {
            let [condition, then, otherwise] = parts.each_ref().map(one);
            Box::new(
                move |state| {
                    if condition(state)? != 0 { then(state) } else { otherwise(state) }
                },
            )
        }
        &Code::Sum(ref parts, span) => {
            let parts: Vec<_> = parts.iter().map(one).collect();
            Box::new(move |state| {
                parts.iter().try_fold(0, |sum, part| Operator::Add.apply(sum, part(state)?, span))
            })
        }
        &Code::Extreme { greatest, ref candidates, span } => {
            let candidates: Vec<_> =
                candidates.iter().map(|pair| pair.each_ref().map(one)).collect();
            Box::new(move |state| {
                let mut best = None;
                for [condition, value] in &candidates {
                    if condition(state)? != 0 {
                        let value = value(state)?;
                        best = best.filter(|&best| (best > value) == greatest).or(Some(value));
                    }
                }
                best.ok_or_else(|| {
                    fault(span, Trouble::Plain("min or max of no values", "对空集求 min 或 max"))
                })
            })
        }
        Code::Member(value, domain) => {
            let (value, domain) = (one(value), domain.clone());
            Box::new(move |state| Ok(domain.position(value(state)?).is_some().into()))
        }
        &Code::Position(ref value, ref domain, span) => {
            let (value, domain) = (one(value), domain.clone());
            Box::new(move |state| {
                let value = value(state)?;
                domain
                    .position(value)
                    .map(|position| position as i64)
                    .ok_or_else(|| fault(span, Trouble::NoSuchElement(domain.kind, value)))
            })
        }
        Code::Element(offset, elements) => {
            let (offset, elements, slots) = (one(offset), elements.clone(), slots.clone());
            Box::new(move |state| match elements[offset(state)? as usize] {
                Code::Read(slot) => Ok(slots[slot].read(state)),
                ref constant => evaluate(constant),
            })
        }
    }
}

/// The value of code that does not read the state.
pub fn evaluate(code: &Code) -> Outcome {
    match code {
        &Code::Constant(value) => Ok(value),
        _ => compile(code, &Slots::default())(&[]),
    }
}

/// Works out code that does not read the state.
pub fn folded(code: Code) -> Code {
    if code.reads_state() { code } else { evaluate(&code).into() }
}
