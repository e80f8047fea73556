//! Tools that turn to the user.

use crate::wire::*;

/// `AskUserQuestion`: puts multiple-choice questions to the user. They reach you through `canUseTool`.
#[wire(export)]
pub struct AskUserQuestionInput {
    questions: OneToFour<Question>,
    /// Yours to fill in, in `updatedInput`: for each question's text, the chosen labels, joined by commas.
    answers: Option<Record<String>>,
    /// Yours to fill in too, by the question's text.
    annotations: Option<Record<AnswerNotes>>,
    metadata: Option<QuestionMetadata>,
}

#[wire(export, camelCase)]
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

#[wire(camelCase)]
pub struct Question {
    question: String,
    /// A tag of at most 12 characters.
    header: String,
    options: TwoToFour<Choice>,
    /// Several options may be chosen.
    multi_select: bool,
}

#[wire]
pub struct Choice {
    label: String,
    description: String,
    /// A mock-up or some code, to show while the option has the focus.
    preview: Option<String>,
}

#[wire]
pub struct AnswerNotes {
    /// That of the chosen option.
    preview: Option<String>,
    /// The user's own words.
    notes: Option<String>,
}

#[wire]
pub struct AnswerOutcome {
    /// That of the chosen option.
    preview: Option<String>,
    /// The user's own words.
    notes: Option<String>,
    /// Why there is no answer.
    #[one_of("skipped", "replied_in_chat", "dismissed")]
    unanswered: Option<UnansweredReason>,
}

#[wire]
pub struct QuestionMetadata {
    /// What prompted the questions. Not for display.
    source: Option<String>,
}

/// `PushNotification`: notifies the user's desktop or phone.
#[wire(export)]
pub struct PushNotificationInput {
    message: String,
    #[ts(optional, type = "'proactive'")]
    status: Option<String>,
}

#[wire(export, camelCase)]
pub struct PushNotificationOutput {
    message: String,
    push_sent: Option<bool>,
    local_sent: Option<bool>,
    /// Why nothing was pushed.
    #[one_of("config_off", "user_present", "no_transport")]
    disabled_reason: Option<PushDisabledReason>,
    /// An ISO 8601 time.
    sent_at: Option<String>,
}

/// `ShowOnboardingRolePicker`: asks a new user what they do.
#[wire(export)]
pub struct ShowOnboardingRolePickerInput(pub Empty);

#[wire(export)]
pub struct ShowOnboardingRolePickerOutput {
    role: Option<String>,
    dismissed: Option<bool>,
}

/// `OfferChromeSetup`: offers to connect the user's browser.
#[wire(export)]
pub struct OfferChromeSetupInput {
    /// What the browser is needed for.
    reason: Option<String>,
}

#[wire(export)]
pub struct OfferChromeSetupOutput {
    #[one_of("connected", "not_now", "no_attempt_yet")]
    outcome: ChromeSetupOutcome,
}
