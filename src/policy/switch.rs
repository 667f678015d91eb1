//! Function switches. They are ordinary rules that name functions, put just where they take effect.

use std::collections::{BTreeMap, HashSet};

use super::{Basis, Effect, Engine, Function, Mode, Policy, Rule, Selector, Selectors};

#[derive(Clone, Copy)]
pub struct Switch<'a> {
    pub function: &'a Function,
    pub effect: Effect,
    /// Only for these agents.
    pub agents: Option<&'a str>,
}

impl Policy {
    /// Makes each function's usual decision the one that was chosen. A rule with a condition that is at
    /// least as strict stays in front, so allowing `mail.send` does not lift "never outside example.com".
    pub fn switch(&mut self, switches: &[Switch], reason: &str) {
        let engine = Engine::new(self);
        let is_moved = |switch: &&Switch| {
            let plan = engine.plan(&Function { doubt: None, ..switch.function.clone() });
            plan.usual(switch.agents).0.effect != switch.effect || plan.loosest(switch.agents) != switch.effect
        };
        let moved: Vec<&Switch> = switches.iter().filter(is_moved).collect();
        self.forget(&moved);

        let (engine, mut added) = (Engine::new(self), BTreeMap::<_, Vec<Selector>>::new());
        for Switch { function, effect, agents } in moved {
            let plan = engine.plan(&Function { doubt: None, ..(*function).clone() });
            if plan.usual(*agents).0.effect == *effect && plan.loosest(*agents) == *effect {
                continue;
            }
            let mut own = plan.possible(*agents).filter(|(compiled, _)| compiled.decision.basis != Basis::Suggested);
            let overruled = own.find(|(compiled, is_certain)| *is_certain || compiled.rule.effect < *effect);
            let position = overruled.map_or(self.rules.len(), |(compiled, _)| compiled.position);
            // One for certain agents goes first, where both would have the same place.
            added
                .entry((position, agents.is_none(), *agents, *effect))
                .or_default()
                .push(Selector::Name(function.name.clone()));
        }
        for ((position, _, agents, effect), functions) in added.into_iter().rev() {
            let rule = Rule::new(functions.into_iter().collect(), effect, reason.to_owned());
            self.rules.insert(position, Rule { caller: agents.map(str::to_owned), switch: true, ..rule });
        }
    }

    /// The functions that have a switch, each with the agents that it is for.
    pub fn switches(&self) -> impl Iterator<Item = (String, Option<&str>, Effect)> {
        self.rules.iter().filter(|rule| is_switch(rule)).flat_map(|rule| {
            rule.functions.iter().map(|function| (function.to_string(), rule.caller.as_deref(), rule.effect))
        })
    }

    fn forget(&mut self, switches: &[&Switch]) {
        let named: HashSet<_> = switches.iter().map(|switch| (switch.function.name.as_str(), switch.agents)).collect();
        self.rules.retain_mut(|rule| {
            if is_switch(rule) {
                let is_kept = |one: &&Selector| !named.contains(&(one.to_string().as_str(), rule.caller.as_deref()));
                rule.functions = rule.functions.iter().filter(is_kept).cloned().collect::<Selectors>();
            }
            rule.functions.iter().len() > 0
        });
    }
}

fn is_switch(rule: &Rule) -> bool {
    rule.switch && rule.mode == Mode::On
}
