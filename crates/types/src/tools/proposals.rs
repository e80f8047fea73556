//! Tools that hand the user findings and suggestions.

use ts_rs::TS;

use super::Effort;
use super::bounded::Bounded;
use crate::shape::NonEmpty;

/// `ReportFindings`: delivers the results of a code review.
#[derive(TS)]
#[ts(optional_fields)]
pub struct ReportFindingsInput {
    /// How thorough the review was.
    level: Option<Effort>,
    /// The worst first. At most 32.
    findings: Vec<Finding>,
}

#[derive(TS)]
#[ts(optional_fields)]
pub struct ReportFindingsOutput {
    count: u32,
    level: Option<Effort>,
    findings: Vec<Finding>,
}

#[derive(TS)]
#[ts(optional_fields)]
struct Finding {
    /// Relative to the repository.
    file: String,
    /// Counted from 1.
    line: Option<u32>,
    summary: String,
    /// At most 60 characters.
    short_summary: Option<String>,
    /// How to make it go wrong.
    failure_scenario: String,
    /// Such as `correctness`.
    category: Option<String>,
    #[ts(optional, type = "'important' | 'pre_existing' | 'nit'")]
    severity: Option<String>,
    branch: Option<String>,
    /// Set if the finding was checked a second time.
    #[ts(optional, type = "'CONFIRMED' | 'PLAUSIBLE'")]
    verdict: Option<String>,
    /// Set once fixes have been made.
    #[ts(optional, type = "'fixed' | 'skipped' | 'no_change_needed'")]
    outcome: Option<String>,
}

/// Suggests new skills, or changes to existing ones.
#[derive(TS)]
pub struct ProposeSkillsInput {
    proposals: Bounded<SkillProposal, 1, 3>,
}

#[derive(TS)]
#[ts(rename_all = "camelCase")]
pub struct ProposeSkillsOutput {
    proposal_count: u32,
}

#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
struct SkillProposal {
    name: String,
    #[ts(type = "'new' | 'improvement'")]
    kind: String,
    /// The skill to improve.
    target: Option<String>,
    description: String,
    evidence: Option<Vec<String>>,
    edits: Option<NonEmpty<SkillEdit>>,
    /// The text of its `SKILL.md`.
    skill_md: Option<String>,
}

#[derive(TS)]
struct SkillEdit {
    old_string: String,
    new_string: String,
}

/// `ProposeGoal`: suggests a condition for the session to work towards.
#[derive(TS)]
#[ts(optional_fields)]
pub struct ProposeGoalInput {
    condition: String,
    /// Get the user's approval first. Default `true`.
    ask_user: Option<bool>,
}

#[derive(TS)]
#[ts(rename_all = "camelCase")]
pub struct ProposeGoalOutput {
    condition: String,
    ask_user: bool,
}
