//! Tools that hand the user findings and suggestions.

use crate::capabilities::Effort;
use crate::wire::*;

/// `ReportFindings`: delivers the results of a code review.
#[wire(export)]
pub struct ReportFindingsInput {
    /// How thorough the review was.
    level: Option<Effort>,
    /// The worst first. At most 32.
    findings: Vec<Finding>,
}

#[wire(export)]
pub struct ReportFindingsOutput {
    count: u32,
    level: Option<Effort>,
    findings: Vec<Finding>,
}

#[wire]
pub struct Finding {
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
    #[one_of("important", "pre_existing", "nit")]
    severity: Option<FindingSeverity>,
    branch: Option<String>,
    /// Set if the finding was checked a second time.
    #[one_of("CONFIRMED", "PLAUSIBLE")]
    verdict: Option<FindingVerdict>,
    /// Set once fixes have been made.
    #[one_of("fixed", "skipped", "no_change_needed")]
    outcome: Option<FindingOutcome>,
}

/// Suggests new skills, or changes to existing ones.
#[wire(export)]
pub struct ProposeSkillsInput {
    proposals: OneToThree<SkillProposal>,
}

#[wire(export, camelCase)]
pub struct ProposeSkillsOutput {
    proposal_count: u32,
}

#[wire(camelCase)]
pub struct SkillProposal {
    name: String,
    #[one_of("new", "improvement")]
    kind: ProposalKind,
    /// The skill to improve.
    target: Option<String>,
    description: String,
    evidence: Option<Vec<String>>,
    edits: Option<NonEmpty<SkillEdit>>,
    /// The text of its `SKILL.md`.
    skill_md: Option<String>,
}

#[wire]
pub struct SkillEdit {
    old_string: String,
    new_string: String,
}

/// `ProposeGoal`: suggests a condition for the session to work towards.
#[wire(export)]
pub struct ProposeGoalInput {
    condition: String,
    /// Get the user's approval first. Default `true`.
    ask_user: Option<bool>,
}

#[wire(export, camelCase)]
pub struct ProposeGoalOutput {
    condition: String,
    ask_user: bool,
}
