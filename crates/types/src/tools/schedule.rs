//! Tools that arrange for later turns.

use crate::wire::*;

/// `CronCreate`: schedules a prompt.
#[wire(export)]
pub struct CronCreateInput {
    /// Five fields, in local time.
    cron: String,
    prompt: String,
    /// `false` runs it once. Default `true`.
    recurring: Option<bool>,
    /// Save it in the project, to outlast the session.
    durable: Option<bool>,
}

#[wire(export, camelCase)]
pub struct CronCreateOutput {
    id: String,
    /// The schedule in words.
    human_schedule: String,
    recurring: bool,
    durable: Option<bool>,
    /// In milliseconds since 1970.
    next_fire_at: Option<f64>,
    /// When a recurring job expires. 0 is never.
    max_age_ms: Option<f64>,
    /// The session's other jobs that are yet to run once.
    other_one_shots: Option<Vec<PendingJob>>,
}

#[wire(camelCase)]
pub struct PendingJob {
    id: String,
    human_schedule: String,
    prompt: String,
}

/// `CronDelete`: cancels a job.
#[wire(export)]
pub struct CronDeleteInput {
    id: String,
}

#[wire(export, camelCase)]
pub struct CronDeleteOutput {
    id: String,
    ended_loop_wakeup: Option<True>,
}

/// `CronList`: lists the jobs.
#[wire(export)]
pub struct CronListInput(pub Empty);

#[wire(export)]
pub struct CronListOutput {
    jobs: Vec<CronJob>,
}

#[wire(camelCase)]
pub struct CronJob {
    id: String,
    cron: String,
    human_schedule: String,
    prompt: String,
    recurring: Option<bool>,
    durable: Option<bool>,
    /// In milliseconds since 1970.
    next_fire_at: Option<f64>,
}

/// `ScheduleWakeup`: sets the time of a loop's next round.
#[wire(export, camelCase)]
pub struct ScheduleWakeupInput {
    /// Held between 60 and 3600.
    delay_seconds: Option<f64>,
    /// Why that long.
    reason: Option<String>,
    /// What to run then.
    prompt: Option<String>,
    /// End the loop instead.
    stop: Option<bool>,
    /// This round had nothing to report.
    noop: Option<bool>,
}

#[wire(export, camelCase)]
pub struct ScheduleWakeupOutput {
    /// In milliseconds since 1970.
    scheduled_for: f64,
    clamped_delay_seconds: f64,
    was_clamped: bool,
    stopped: Option<bool>,
    cancelled_wakeups: Option<u32>,
    /// The turn ends here, unless other tools were called with this one.
    ends_turn_when_alone: Option<bool>,
    outside_loop: Option<bool>,
}

/// `ReadNotifications`: takes the waiting notifications off the session's queue.
#[wire(export)]
pub struct ReadNotificationsInput(pub Empty);

#[wire(export)]
pub struct ReadNotificationsOutput {
    notifications: Vec<QueuedNotification>,
    /// How many did not fit.
    remaining: u32,
    read_at: Option<String>,
}

#[wire]
pub struct QueuedNotification {
    /// The same if it is delivered again.
    notification_id: String,
    /// Such as `github_webhook`.
    origin: String,
    queued_at: String,
    content: String,
    arrived_at: Option<String>,
}
