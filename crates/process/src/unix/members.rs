//! Finds the members of trees in the process table.
//!
//! A mark in a resource limit can always be read. A variable can't: a program may drop it, and macOS hides the
//! environment of its own programs, such as `/bin/sh`. So with variables, a process is also a member if its
//! parent or its process group's leader is one, or was seen to be one earlier.

use std::collections::{HashMap, HashSet};

use rustix::process::{Pid, test_kill_process_group};

use super::mark::Mark;
use super::os;

/// What is known of a tree.
#[derive(Clone)]
pub struct Tree {
    pub mark: Mark,
    pub root: Pid,
    #[cfg_attr(target_os = "macos", expect(dead_code, reason = "only the search by limit uses it"))]
    pub started: os::Epoch,
    /// Recent members, and former ones whose process group lives on.
    pub known: HashSet<Pid>,
}

/// A row of the process table.
pub struct Entry {
    pub pid: Pid,
    pub parent: Option<Pid>,
    pub group: Option<Pid>,
    pub mark: Option<Mark>,
    pub is_zombie: bool,
}

impl Tree {
    /// Notes the root's children, each of which the CLI makes the leader of a group. Returns whether `known`
    /// changed. A pid is forgotten once it is free, because it may then pass to a stranger.
    pub fn note_children(&mut self) -> bool {
        let groups = self.known.iter().copied().filter(|&pid| test_kill_process_group(pid).is_ok());
        let known = groups.chain(os::children(self.root)).collect();
        std::mem::replace(&mut self.known, known) != self.known
    }
}

/// The members of all these trees, from one pass over the table. Each has its tree's mark filled in.
/// A `thorough` search takes no shortcut.
pub fn search(trees: &[&Tree], thorough: bool) -> Vec<Entry> {
    if let Some(members) = os::search_by_limit(trees, thorough) {
        return members;
    }
    let wanted: HashSet<Mark> = trees.iter().map(|tree| tree.mark).collect();
    let mut marks: HashMap<Pid, Mark> =
        trees.iter().flat_map(|tree| tree.known.iter().map(|&pid| (pid, tree.mark))).collect();
    let (mut members, mut others) = (Vec::new(), os::process_table());
    loop {
        let found = members.len();
        members.extend(others.extract_if(.., |entry| {
            let relatives = [Some(entry.pid), entry.parent, entry.group];
            let by_relative = || relatives.iter().flatten().find_map(|pid| marks.get(pid).copied());
            entry.mark = entry.mark.filter(|mark| wanted.contains(mark)).or_else(by_relative);
            entry.mark.inspect(|&mark| _ = marks.insert(entry.pid, mark)).is_some()
        }));
        if members.len() == found {
            return members;
        }
    }
}
