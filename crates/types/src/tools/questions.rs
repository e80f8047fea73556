//! Tools that turn to the user.

use ts_rs::TS;

use super::Nothing;
use super::bounded::Bounded;
use crate::markers::Record;

/// `AskUserQuestion`: puts multiple-choice questions to the user. They reach you through `canUseTool`.
#[derive(TS)]
#[ts(optional_fields)]
pub struct AskUserQuestionInput {
    questions: Bounded<Question, 1, 4>,
    /// Yours to fill in, in `updatedInput`: for each question's text, the chosen labels, joined by commas.
    answers: Option<Record<String>>,
    /// Yours to fill in too, by the question's text.
    annotations: Option<Record<AnswerNotes>>,
    metadata: Option<QuestionMetadata>,
}

#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
pub struct AskUserQuestionOutput {
    questions: Vec<Question>,
    /// By the question's text.
    answers: Record<String>,
    /// What the user typed instead of choosing.
    response: Option<String>,
    annotations: Option<Record<AnswerOutcome>>,
    /// Set if the user stayed away this long, and the model went on without them.
    afk_timeout_ms: Option<u32>,
}

#[derive(TS)]
#[ts(rename_all = "camelCase")]
struct Question {
    question: String,
    /// A tag of at most 12 characters.
    header: String,
    options: Bounded<Choice, 2, 4>,
    /// Several options may be chosen.
    multi_select: bool,
}

#[derive(TS)]
#[ts(optional_fields)]
struct Choice {
    label: String,
    description: String,
    /// A mock-up or some code, to show while the option has the focus.
    preview: Option<String>,
}

#[derive(TS)]
#[ts(optional_fields)]
struct AnswerNotes {
    /// That of the chosen option.
    preview: Option<String>,
    /// The user's own words.
    notes: Option<String>,
}

#[derive(TS)]
#[ts(optional_fields)]
struct AnswerOutcome {
    #[ts(flatten)]
    notes: AnswerNotes,
    /// Why there is no answer.
    #[ts(optional, type = "'skipped' | 'replied_in_chat' | 'dismissed'")]
    unanswered: Option<String>,
}

#[derive(TS)]
#[ts(optional_fields)]
struct QuestionMetadata {
    /// What prompted the questions. Not for display.
    source: Option<String>,
}

/// `PushNotification`: notifies the user's desktop or phone.
#[derive(TS)]
#[ts(optional_fields)]
pub struct PushNotificationInput {
    message: String,
    #[ts(optional, type = "'proactive'")]
    status: Option<String>,
}

#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
pub struct PushNotificationOutput {
    message: String,
    push_sent: Option<bool>,
    local_sent: Option<bool>,
    /// Why nothing was pushed.
    #[ts(optional, type = "'config_off' | 'user_present' | 'no_transport'")]
    disabled_reason: Option<String>,
    /// An ISO 8601 time.
    sent_at: Option<String>,
}

/// `ShowOnboardingRolePicker`: asks a new user what they do.
#[derive(TS)]
pub struct ShowOnboardingRolePickerInput(Nothing);

#[derive(TS)]
#[ts(optional_fields)]
pub struct ShowOnboardingRolePickerOutput {
    role: Option<String>,
    dismissed: Option<bool>,
}

/// `OfferChromeSetup`: offers to connect the user's browser.
#[derive(TS)]
#[ts(optional_fields)]
pub struct OfferChromeSetupInput {
    /// What the browser is needed for.
    reason: Option<String>,
}

#[derive(TS)]
pub struct OfferChromeSetupOutput {
    #[ts(type = "'connected' | 'not_now' | 'no_attempt_yet'")]
    outcome: String,
}
