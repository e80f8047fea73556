//! Adds the tallies up into `UsageStats`, with the fields that the official SDK returns but doesn't declare.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use indexmap::IndexMap;
use serde_json::{Value as Json, json};

use super::calendar::{self, Calendar, Day};
use super::tally::{Session, Tally, Tokens};
use crate::transcripts::scan::Value;

const RECENT_DAYS: i64 = 30;

/// Tokens by the JSON of a model's name.
type ByModel<'a> = IndexMap<&'a [u8], Tokens>;

#[derive(Default)]
struct Totals<'a> {
    messages: u64,
    tool_calls: u64,
    sessions: Vec<&'a Session>,
    usage: ByModel<'a>,
}

pub fn of(tallies: &[Tally], recent: bool, calendar: &Calendar) -> Json {
    let days = totals_by_day(tallies, calendar);
    let active = Vec::from_iter(
        days.iter().filter(|(_, totals)| totals.messages > 0).map(|(&day, totals)| (day, totals)),
    );
    let sessions = || days.values().flat_map(|totals| &totals.sessions);
    let mut usage = ByModel::new();
    for (model, tokens) in days.values().flat_map(|totals| &totals.usage) {
        add(usage.entry(model).or_default(), *tokens);
    }
    let mut starts = [0; 24];
    sessions().for_each(|session| starts[calendar.hour(session.start)] += 1);

    let mut stats = json!({
        "totalSessions": sessions().count(),
        "totalMessages": active.iter().map(|(_, totals)| totals.messages).sum::<u64>(),
        "totalDays": active.first().zip(active.last()).map_or(0, |(first, last)| last.0 - first.0 + 1),
        "activeDays": active.len(),
        "streaks": streaks(&Vec::from_iter(active.iter().map(|(day, _)| *day)), calendar.today()),
        "dailyActivity": Vec::from_iter(active.iter().map(|(day, totals)| json!({
            "date": calendar::name(*day),
            "messageCount": totals.messages,
            "sessionCount": totals.sessions.len(),
            "toolCallCount": totals.tool_calls,
        }))),
        "dailyModelTokens": Vec::from_iter(days.iter().filter_map(|(&day, totals)| daily_tokens(day, &totals.usage))),
        "longestSession": sessions().min_by_key(|session| Reverse(duration(session))).map(|session| json!({
            "sessionId": session.id,
            "duration": duration(session),
            "messageCount": session.messages,
            "timestamp": session.timestamp.lossy(),
        })),
        "modelUsage": by_model(&usage, &["webSearchRequests", "costUSD", "contextWindow", "maxOutputTokens"]),
        "peakActivityDay": active.iter().min_by_key(|(_, totals)| Reverse(totals.messages)).map(|(day, _)| calendar::name(*day)),
        "peakActivityHour": (0..24).filter(|&hour| starts[hour] > 0).min_by_key(|&hour| Reverse(starts[hour])),
    });
    if recent {
        let from = calendar.today() - RECENT_DAYS + 1;
        let days = Vec::from_iter(days.range(from..).filter_map(|(&day, totals)| recent_day(day, totals)));
        stats["recent"] = json!({ "fromDate": calendar::name(from), "days": days });
    }
    stats
}

fn totals_by_day<'a>(tallies: &'a [Tally], calendar: &Calendar) -> BTreeMap<Day, Totals<'a>> {
    let mut days: BTreeMap<Day, Totals> = BTreeMap::new();
    for (&day, activity) in tallies.iter().flat_map(|tally| &tally.days) {
        let totals = days.entry(day).or_default();
        totals.messages += activity.messages;
        totals.tool_calls += activity.tool_calls;
    }
    for session in tallies.iter().filter_map(|tally| tally.session.as_ref()) {
        days.entry(calendar.day(session.start)).or_default().sessions.push(session);
    }
    // A response counts once, with the highest of its reports. Originals go first, as a copy may have a later date.
    let responses = |is_copy| {
        tallies.iter().flat_map(|tally| &tally.responses).filter(move |found| found.is_copy == is_copy)
    };
    let mut counted: HashMap<&[u8], Tokens> = HashMap::new();
    for response in responses(false).chain(responses(true)) {
        let mut fresh = response.tokens;
        let mut is_first = true;
        if !response.id.is_empty() {
            let counted = counted.entry(&response.id).and_modify(|_| is_first = false).or_default();
            fresh = std::array::from_fn(|kind| fresh[kind].saturating_sub(counted[kind]));
            add(counted, fresh);
        }
        if is_first || fresh != Tokens::default() {
            add(days.entry(response.day).or_default().usage.entry(&response.model).or_default(), fresh);
        }
    }
    days
}

fn add(total: &mut Tokens, tokens: Tokens) {
    total.iter_mut().zip(tokens).for_each(|(total, count)| *total += count);
}

fn duration(session: &Session) -> i64 {
    session.end - session.start
}

/// A streak that ended yesterday is still current: today is not over.
fn streaks(days: &[Day], today: Day) -> Json {
    let runs = || days.chunk_by(|day, next| day + 1 == *next);
    let up_to_today = |run: &[Day]| run.iter().filter(|&&day| day <= today).count();
    let current = runs().find(|run| run.contains(&today) || run.contains(&(today - 1))).map(up_to_today);
    json!({ "currentStreak": current.unwrap_or(0), "longestStreak": runs().map(<[Day]>::len).max().unwrap_or(0) })
}

fn model_name(json: &[u8]) -> String {
    Value(json).text().unwrap_or_default().to_string()
}

fn daily_tokens(day: Day, usage: &ByModel) -> Option<Json> {
    let sums = usage.iter().map(|(model, tokens)| (model_name(model), tokens.iter().sum::<u64>()));
    let sums = Vec::from_iter(sums.filter(|(_, sum)| *sum > 0));
    (!sums.is_empty()).then(|| json!({ "date": calendar::name(day), "tokensByModel": Json::from_iter(sums) }))
}

/// Transcripts don't record the `zeros`.
fn by_model(usage: &ByModel, zeros: &[&str]) -> Json {
    let names = ["inputTokens", "outputTokens", "cacheReadInputTokens", "cacheCreationInputTokens"];
    let counts = |tokens: Tokens| {
        Json::from_iter(names.into_iter().zip(tokens).chain(zeros.iter().map(|&name| (name, 0))))
    };
    usage.iter().map(|(model, tokens)| (model_name(model), counts(*tokens))).collect()
}

fn recent_day(day: Day, totals: &Totals) -> Option<Json> {
    let longest = totals.sessions.iter().map(|session| duration(session)).max();
    let mut row = json!({ "date": calendar::name(day), "usageByModel": by_model(&totals.usage, &[]) });
    if let Some(longest) = longest {
        row["longestSessionMs"] = longest.into();
    }
    (longest.is_some() || !totals.usage.is_empty()).then_some(row)
}
