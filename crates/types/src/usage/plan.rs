//! The answer to a `get_usage` request.

use super::*;
use crate::wire::*;

/// The session's cost and the state of the plan's limits. Its shape is experimental.
#[wire(export)]
pub struct SDKControlGetUsageResponse {
    session: SessionTotals,
    /// The claude.ai plan, or `null` with an API key or a cloud provider.
    subscription_type: Nullable<String>,
    /// Whether plan limits apply to this session at all.
    rate_limits_available: bool,
    rate_limits: Nullable<PlanLimits>,
    /// What drove usage, judging by the transcripts on this machine.
    behaviors: Nullable<UsageBehaviors>,
}

#[wire]
pub struct PlanLimits {
    five_hour: Option<Nullable<LimitWindow>>,
    seven_day: Option<Nullable<LimitWindow>>,
    seven_day_oauth_apps: Option<Nullable<LimitWindow>>,
    seven_day_opus: Option<Nullable<LimitWindow>>,
    seven_day_sonnet: Option<Nullable<LimitWindow>>,
    /// Weekly limits on single models.
    model_scoped: Option<Vec<ModelLimitWindow>>,
    extra_usage: Option<Nullable<ExtraUsage>>,
}

#[wire]
pub struct UsageBehaviors {
    /// The past 24 hours.
    day: UsagePeriod,
    /// The past seven days.
    week: UsagePeriod,
}

#[wire]
pub struct LimitWindow {
    /// How much is used, from 0 to 100.
    utilization: Nullable<f64>,
    /// The same with one decimal, for display only.
    utilization_precise: Option<Nullable<f64>>,
    /// An ISO 8601 time.
    resets_at: Nullable<String>,
}

#[wire]
pub struct ModelLimitWindow {
    display_name: String,
    utilization: Nullable<f64>,
    utilization_precise: Option<Nullable<f64>>,
    resets_at: Nullable<String>,
}

#[wire]
pub struct UsagePeriod {
    request_count: u64,
    session_count: u64,
    /// These overlap, so their shares can exceed 100 in total.
    behaviors: Vec<BehaviorShare>,
    recommendations: Option<Vec<UsageRecommendation>>,
    /// Messages to send that would carry out some of the recommendations.
    fix: Option<UsageFix>,
    agents: Vec<NamedShare>,
    skills: Vec<NamedShare>,
    plugins: Vec<NamedShare>,
    mcp_servers: Vec<NamedShare>,
}

#[wire]
pub struct BehaviorShare {
    key: UsageBehavior,
    pct: f64,
    count: u64,
}

#[wire]
pub struct UsageRecommendation {
    key: String,
    pct: f64,
    title: String,
    detail: Option<String>,
}

#[wire]
pub struct UsageFix {
    keys: Vec<String>,
    messages: Vec<String>,
}

#[wire]
pub struct NamedShare {
    name: String,
    pct: f64,
}

#[wire]
pub enum UsageBehavior {
    CacheMiss,
    LongContext,
    SubagentHeavy,
    HighParallel,
    Cron,
    MaxEffort,
    Workflow,
    AlwaysOnContext,
    LargeToolResults,
}
