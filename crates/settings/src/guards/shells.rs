//! Finds guards on Bash that the agent could get round with its other shell.
//!
//! On Windows the CLI may offer a PowerShell tool, which rules and hooks for Bash don't cover.

use std::ops::BitOr;

use types::hook_event::HookEvent;

use super::{Object, deciding_hooks, items};

pub const POWERSHELL: &str = "PowerShell";

/// Which shells the guards of one author name.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shells {
    pub bash: bool,
    pub powershell: bool,
}

impl Shells {
    pub fn in_rule(rule: &str) -> Self {
        Self::in_text(rule.split('(').next().unwrap_or_default())
    }

    pub fn in_matcher(event: &str, matcher: &str) -> Self {
        let guards = HookEvent::decides(event) && HookEvent::matches_tools(event);
        Self::in_text(if guards { matcher } else { "" })
    }

    pub fn in_settings(settings: &Object) -> Self {
        let list = |name| items(settings.get("permissions").and_then(|permissions| permissions.get(name)));
        let rules = ["deny", "ask"].into_iter().flat_map(list).filter_map(|rule| rule.as_str());
        let matchers = deciding_hooks(settings).flat_map(|(event, groups)| {
            groups.iter().filter_map(move |group| Some(Self::in_matcher(event, group["matcher"].as_str()?)))
        });
        rules.map(Self::in_rule).chain(matchers).collect()
    }

    fn in_text(text: &str) -> Self {
        let names =
            |tool| text.split(|char: char| !char.is_alphanumeric() && char != '_').any(|it| it == tool);
        Self { bash: names("Bash"), powershell: names(POWERSHELL) }
    }

    pub fn overlooks_powershell(self) -> bool {
        self.bash && !self.powershell
    }
}

impl BitOr for Shells {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self { bash: self.bash || other.bash, powershell: self.powershell || other.powershell }
    }
}

impl FromIterator<Self> for Shells {
    fn from_iter<I: IntoIterator<Item = Self>>(all: I) -> Self {
        all.into_iter().fold(Self::default(), BitOr::bitor)
    }
}
