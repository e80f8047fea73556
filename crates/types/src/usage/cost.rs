//! Tokens, cost and the limits of a subscription.

use crate::wire::*;

/// What one model has consumed.
#[wire(export, camelCase)]
pub struct ModelUsage {
    input_tokens: u64,
    output_tokens: u64,
    /// The part of `outputTokens` spent on thinking.
    thinking_tokens: Option<u64>,
    cache_read_input_tokens: u64,
    cache_creation_input_tokens: u64,
    /// The part of `cacheCreationInputTokens` cached for five minutes.
    cache_creation_ephemeral_5m_input_tokens: Option<u64>,
    /// The part of `cacheCreationInputTokens` cached for an hour.
    cache_creation_ephemeral_1h_input_tokens: Option<u64>,
    web_search_requests: u64,
    /// An estimate, in US dollars.
    #[serde(rename = "costUSD")]
    cost_usd: f64,
    /// The model's capacity, in tokens.
    context_window: u64,
    max_output_tokens: u64,
    /// The id under which the price was looked up.
    canonical_model: Option<String>,
    provider: Option<String>,
    /// Whether the prices are the public ones or the organization's.
    #[one_of("list", "managed", "unknown")]
    cost_basis: Option<CostBasis>,
}

/// Where a claude.ai subscription stands against its limits.
#[wire(export, camelCase)]
pub struct SDKRateLimitInfo {
    #[one_of("allowed", "allowed_warning", "rejected")]
    status: RateLimitStatus,
    /// When the limit lifts, as a Unix time.
    resets_at: Option<u64>,
    rate_limit_type: Option<RateLimitType>,
    utilization: Option<f64>,
    overage_status: Option<RateLimitStatus>,
    overage_resets_at: Option<u64>,
    overage_disabled_reason: Option<OverageDisabledReason>,
    is_using_overage: Option<bool>,
    overage_in_use: Option<bool>,
    overage_enabled: Option<bool>,
    surpassed_threshold: Option<f64>,
    /// The shared budget that ran out, if it was not the member's own.
    #[one_of("service", "channel", "group_pool")]
    limit_scope: Option<LimitScope>,
    #[ts(optional, type = "'credits_required'")]
    error_code: Option<String>,
    can_user_purchase_credits: Option<bool>,
    has_chargeable_saved_payment_method: Option<bool>,
}

#[wire]
pub enum RateLimitType {
    FiveHour,
    SevenDay,
    SevenDayOpus,
    SevenDaySonnet,
    SevenDayOverageIncluded,
    Overage,
}

#[wire]
pub enum OverageDisabledReason {
    OverageNotProvisioned,
    OrgLevelDisabled,
    OrgLevelDisabledUntil,
    OutOfCredits,
    SeatTierLevelDisabled,
    MemberLevelDisabled,
    SeatTierZeroCreditLimit,
    GroupZeroCreditLimit,
    MemberZeroCreditLimit,
    OrgServiceLevelDisabled,
    NoLimitsConfigured,
    FetchError,
    Unknown,
}

/// The figures behind the output of `/usage`.
#[wire(export)]
pub struct SDKUsageReport {
    session: SessionTotals,
    /// `null` if there is no plan, or its limits could not be fetched.
    rate_limits: Nullable<ReportedLimits>,
}

#[wire]
pub struct SessionTotals {
    total_cost_usd: f64,
    total_api_duration_ms: f64,
    total_duration_ms: f64,
    total_lines_added: u64,
    total_lines_removed: u64,
    model_usage: Record<ModelUsage>,
}

#[wire]
pub struct ReportedLimits {
    limits: Nullable<Vec<UsageMeter>>,
    extra_usage: Option<Nullable<ExtraUsage>>,
}

#[wire]
pub struct UsageMeter {
    /// Which meter this is, such as `session` or `weekly_all`.
    kind: String,
    group: String,
    /// From 0 to 100.
    percent: f64,
    resets_at: Nullable<String>,
    scope: Option<Nullable<UsageMeterScope>>,
    severity: String,
    /// This is the meter to show if there is room for only one.
    is_active: bool,
}

/// Spending beyond the plan, in the currency's smallest unit.
#[wire]
pub struct ExtraUsage {
    is_enabled: bool,
    monthly_limit: Nullable<f64>,
    used_credits: Nullable<f64>,
    utilization: Nullable<f64>,
    currency: Option<Nullable<String>>,
}

#[wire]
pub struct UsageMeterScope {
    model: Option<Nullable<UsageLabel>>,
    surface: Option<Nullable<UsageLabel>>,
}

#[wire]
pub struct UsageLabel {
    display_name: String,
}
