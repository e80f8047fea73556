//! The answer to a `get_usage` request.

use ts_rs::TS;

use super::cost::{ExtraUsage, SessionTotals};
use crate::exports;
use crate::markers::Nullable;

exports![SDKControlGetUsageResponse];

/// The session's cost and the state of the plan's limits. Its shape is experimental.
#[derive(TS)]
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

#[derive(TS)]
#[ts(optional_fields)]
struct PlanLimits {
    five_hour: Option<Nullable<LimitWindow>>,
    seven_day: Option<Nullable<LimitWindow>>,
    seven_day_oauth_apps: Option<Nullable<LimitWindow>>,
    seven_day_opus: Option<Nullable<LimitWindow>>,
    seven_day_sonnet: Option<Nullable<LimitWindow>>,
    /// Weekly limits on single models.
    model_scoped: Option<Vec<ModelLimitWindow>>,
    extra_usage: Option<Nullable<ExtraUsage>>,
}

#[derive(TS)]
struct UsageBehaviors {
    /// The past 24 hours.
    day: UsagePeriod,
    /// The past seven days.
    week: UsagePeriod,
}

#[derive(TS)]
#[ts(optional_fields)]
struct LimitWindow {
    /// How much is used, from 0 to 100.
    utilization: Nullable<f64>,
    /// The same with one decimal, for display only.
    utilization_precise: Option<Nullable<f64>>,
    /// An ISO 8601 time.
    resets_at: Nullable<String>,
}

#[derive(TS)]
#[ts(optional_fields)]
struct ModelLimitWindow {
    display_name: String,
    utilization: Nullable<f64>,
    utilization_precise: Option<Nullable<f64>>,
    resets_at: Nullable<String>,
}

#[derive(TS)]
#[ts(optional_fields)]
struct UsagePeriod {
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

#[derive(TS)]
struct BehaviorShare {
    key: UsageBehavior,
    pct: f64,
    count: u64,
}

#[derive(TS)]
#[ts(optional_fields)]
struct UsageRecommendation {
    key: String,
    pct: f64,
    title: String,
    detail: Option<String>,
}

#[derive(TS)]
struct UsageFix {
    keys: Vec<String>,
    messages: Vec<String>,
}

#[derive(TS)]
struct NamedShare {
    name: String,
    pct: f64,
}

#[derive(TS)]
#[ts(rename_all = "snake_case")]
enum UsageBehavior {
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
