//! The limits that are too long to wait for on a real clock.

use std::time::Duration;

use serde_json::json;

use super::world::World;
use crate::launch::{Launch, Limits, Requirements};
use crate::run::{Order, Output, Reply};

fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

fn two_way() -> Launch {
    Launch { two_way: true, ..Launch::default() }
}

/// Asserts that `output` comes after just this long.
fn assert_comes_after(world: &mut World, time: Duration, output: &Output) {
    world.wait(time - Duration::from_millis(1));
    assert!(!world.has(output), "{output:?} came early");
    world.wait(Duration::from_millis(1));
    assert!(world.has(output), "{output:?} did not come");
}

fn error_class(world: &mut World) -> Option<&'static str> {
    world.exit(143);
    world.close_pipes();
    world.ending().expect("the query has ended").map(|failure| failure.error_class)
}

#[test]
fn a_cli_that_never_speaks_fails_after_a_minute() {
    let mut world = World::new(Launch::default());
    world.order(Order::Initialize { id: 0, json: "{}".into() });
    assert_comes_after(&mut world, seconds(60), &Output::Terminate);
    assert_eq!(error_class(&mut world), Some("startup_timeout"));
}

#[test]
fn a_prompt_that_waits_for_a_guard_is_never_sent_without_it() {
    let requires = Requirements { hook_on_failure: true, ..Requirements::default() };
    let mut unconfirmed = World::prompted(Launch { requires, ..two_way() });
    assert_eq!(error_class(&mut unconfirmed), Some("hook_on_failure_unsupported"));

    let mut unanswered = World::new(Launch { requires, ..two_way() });
    unanswered.order(Order::Initialize { id: 0, json: "{}".into() });
    unanswered.order(Order::Prompt { json: r#""Go""#.into() });
    unanswered.print(json!({ "type": "keep_alive" }));
    assert_comes_after(&mut unanswered, seconds(660), &Output::Terminate);
    assert_eq!(error_class(&mut unanswered), Some("initialize_timeout"));

    assert!(unconfirmed.written().chain(unanswered.written()).all(|line| line["type"] != "user"));
}

#[test]
fn input_stays_open_for_a_background_task_up_to_the_ceiling() {
    let mut world = World::prompted(two_way());
    world.tasks(1);
    world.result();
    world.state("idle");
    assert_comes_after(&mut world, seconds(600), &Output::CloseInput);
}

#[test]
fn the_turn_after_a_background_task_has_its_input() {
    let mut world = World::prompted(two_way());
    world.tasks(1);
    world.result();
    world.state("idle");
    world.wait(seconds(500));
    world.tasks(0);
    world.state("running");
    world.print(json!({ "type": "assistant", "parent_tool_use_id": null }));
    world.wait(seconds(5000));
    world.result();
    assert!(!world.has(&Output::CloseInput));
    world.state("idle");
    assert!(world.has(&Output::CloseInput));
}

#[test]
fn a_finished_cli_that_ignores_eof_is_ended_with_no_error() {
    let mut world = World::prompted(Launch::default());
    world.result();
    assert_comes_after(&mut world, seconds(10), &Output::Terminate);
    assert_comes_after(&mut world, seconds(3), &Output::Kill);
    assert_eq!(error_class(&mut world), None);
}

#[test]
fn idle_time_leaves_out_the_apps_callbacks_and_a_lagging_consumer() {
    let limits = Limits { idle_timeout: Some(seconds(30)), ..Limits::default() };
    let mut world = World::prompted(Launch { limits, ..two_way() });
    world.ask("call");
    world.wait(seconds(1000));
    world.order(Order::Reply { request_id: "call".into(), reply: Reply::Success { json: None } });
    world.wait(seconds(29));
    world.act(|protocol, now| protocol.handle_paused(true, now));
    world.wait(seconds(1000));
    world.act(|protocol, now| protocol.handle_paused(false, now));
    assert_comes_after(&mut world, seconds(30), &Output::Terminate);
    assert_eq!(error_class(&mut world), Some("idle_timeout"));
}

#[test]
fn a_stop_in_mid_turn_interrupts_and_terminates_at_once() {
    let mut world = World::prompted(two_way());
    world.order(Order::Stop);
    assert_eq!(
        world.written().last().unwrap()["request"],
        json!({ "subtype": "interrupt", "cancel_queued": true })
    );
    assert_eq!(world.has(&Output::Terminate), cfg!(unix));
}
