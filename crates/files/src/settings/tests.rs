//! Managed files and the registry, which a test through JavaScript can't plant, and seeded properties.

use std::fs;
use std::path::Path;

use serde_json::json;
use settings_rules::faults;
use types::resolved_settings::Effect;
use types::settings::Settings;
use types::shape::{Shape, Shaped};

use super::*;

fn resolve_in(root: &Path, files: &[(&str, &str)], options: Value) -> Value {
    for (name, text) in files {
        let path = root.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let mut request = json!({
        "cwd": root.join("project"),
        "home": root,
        "configDir": root.join("config"),
        "registry": { "hklm": null, "hkcu": null },
    });
    request.as_object_mut().unwrap().extend(options.as_object().unwrap().clone());
    let request = serde_json::from_str(&request.to_string()).unwrap();
    serde_json::to_value(resolve(Request { managed_dir: root.join("managed"), ..request })).unwrap()
}

fn resolved(files: &[(&str, &str)], options: Value) -> Value {
    resolve_in(tempfile::tempdir().unwrap().path(), files, options)
}

#[test]
fn drop_ins_apply_in_order_and_a_broken_one_costs_only_itself() {
    let files = [
        ("managed/managed-settings.json", r#"{"model":"base","permissions":{"deny":["Bash"]}}"#),
        ("managed/managed-settings.d/20.json", r#"{"model":"last"}"#),
        ("managed/managed-settings.d/10.json", r#"{"model":"first","permissions":{"deny":["Read"]}}"#),
        ("managed/managed-settings.d/15.json", "{"),
        ("managed/managed-settings.d/.30.json", r#"{"agent":"hidden"}"#),
        ("managed/managed-settings.d/40.json.bak", r#"{"agent":"backup"}"#),
    ];
    let result = resolved(&files, json!({}));
    assert_eq!(result["effective"], json!({ "model": "last", "permissions": { "deny": ["Bash", "Read"] } }));
    assert_eq!(result["machinePolicy"], json!({ "didNotLoad": ["file"] }));
    assert_eq!(result["errors"].as_array().unwrap().len(), 1);
    assert!(result["errors"][0]["path"].as_str().unwrap().ends_with("15.json"));
}

#[test]
fn the_server_displaces_the_machine_unless_it_asks_to_merge() {
    let text = r#"{"env":{"A":"1","B":"1"},"disableWorkflows":true,"apiKeyHelper":"x","agent":"a"}"#;
    let files = [("managed/managed-settings.json", text)];
    let mut server = json!({ "env": { "B": "2" }, "disableWorkflows": false });

    let displaced = resolved(&files, json!({ "serverManagedSettings": server }));
    assert_eq!(displaced["effective"], json!({ "env": { "A": "1", "B": "2" }, "disableWorkflows": false }));
    assert_eq!(displaced["errors"][0]["effect"], "source_ignored");

    server["managedSourcesBehavior"] = "merge".into();
    let merged = resolved(&files, json!({ "serverManagedSettings": server }));
    assert_eq!(
        merged["effective"],
        json!({ "env": { "A": "1", "B": "2" }, "disableWorkflows": true, "agent": "a" })
    );
    assert_eq!(merged["errors"][0]["key"], "apiKeyHelper");
}

#[test]
fn a_displaced_administrator_still_locks_lists_and_lengthens_retention() {
    let text = r#"{"allowManagedPermissionRulesOnly":true,"cleanupPeriodDays":50}"#;
    let options = json!({
        "serverManagedSettings": { "parentSettingsBehavior": "merge" },
        "managedSettings": { "permissions": { "allow": ["Read"], "deny": ["Bash"] } },
    });
    for (own, days) in [(r#"{"cleanupPeriodDays":90}"#, 90), (r#"{"cleanupPeriodDays":9}"#, 50)] {
        let files = [("managed/managed-settings.json", text), ("config/settings.json", own)];
        let effective = &resolved(&files, options.clone())["effective"];
        assert_eq!(effective["permissions"], json!({ "deny": ["Bash"] }));
        assert_eq!(effective["cleanupPeriodDays"], days);
    }
}

#[test]
fn the_machine_hive_outranks_files_and_the_user_hive_comes_last() {
    let file = [("managed/managed-settings.json", r#"{"model":"file"}"#)];
    let model = |files, hklm: Option<&str>| {
        let result = resolved(files, json!({ "registry": { "hklm": hklm, "hkcu": r#"{"model":"hkcu"}"# } }));
        assert_eq!(result["effective"]["model"], result["provenance"]["model"]["policyOrigin"]);
        json!([result["effective"]["model"], result["machinePolicy"]["didNotLoad"]])
    };
    assert_eq!(model(&file, Some(r#"{"model":"hklm"}"#)), json!(["hklm", false]));
    assert_eq!(model(&file, Some("{")), json!(["file", ["registry"]]));
    assert_eq!(model(&[], None), json!(["hkcu", false]));
}

#[test]
fn options_given_in_code_are_judged_without_files() {
    let effects = |json: Value, managed| {
        Vec::from_iter(faults(&json.to_string(), managed).into_iter().map(|it| (it.key.unwrap(), it.effect)))
    };
    assert_eq!(effects(json!({ "model": "opus", "processWrapper": "nice" }), false), []);
    assert_eq!(effects(json!({ "model": 5 }), false), [("model".into(), Effect::SourceIgnored)]);
    assert_eq!(
        effects(json!({ "deniedModels": ["opus"] }), false),
        [("deniedModels".into(), Effect::ValueIgnored)]
    );
    assert_eq!(effects(json!({ "deniedModels": ["opus"] }), true), []);
    assert_eq!(effects(json!({ "model": "opus" }), true), [("model".into(), Effect::ValueIgnored)]);
}

/// A value that mostly follows `shape`.
fn arbitrary(shape: &Shape, random: &mut fastrand::Rng) -> Value {
    let strays =
        [json!(null), json!(-1.5), json!("true"), json!(false), json!([5]), json!({ "hooks": [{}] })];
    let texts = ["Bash", "Read(a/**)", "bash(", "https://a.test", "/a", "é\\)", ""];
    match shape {
        _ if random.u8(..12) == 0 => random.choice(strays).unwrap(),
        Shape::Any | Shape::Text { .. } => random.choice(texts).into(),
        Shape::Bool => random.bool().into(),
        Shape::Number { .. } => random.choice([0, 1, 200_000]).into(),
        Shape::Literal(literals) => random.choice(literals.iter().copied()).into(),
        Shape::List { item, .. } => (0..random.u8(..3)).map(|_| arbitrary(item, random)).collect(),
        Shape::Map(item) => {
            json!({ random.choice(["Stop", "PreToolUse", "a"]).unwrap(): arbitrary(item, random) })
        }
        Shape::Union(options) => arbitrary(random.choice(options.iter()).unwrap(), random),
        Shape::Lenient(inner) | Shape::Closed(inner) | Shape::Refined(inner, _) => arbitrary(inner, random),
        Shape::Object { .. } => {
            let fields = shape.fields();
            let mut object = Object::new();
            for field in &fields {
                let is_section = field.is(types::shape::Trait::Salvaged) && random.u8(..6) == 0;
                if field.required || is_section || random.usize(..fields.len()) < 2 {
                    object.insert(field.key(), arbitrary(field.shape, random));
                }
            }
            object.into()
        }
    }
}

#[test]
fn a_source_is_never_dropped_in_silence_and_what_is_kept_is_valid() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut outcomes = [0, 0];
    for _ in 0..600 {
        let given = arbitrary(Settings::SHAPE, &mut random);
        let user = ProvenanceEntry { source: ResolvedSettingSource::User, path: None, policy_origin: None };
        for from in [user, managed_by(Origin::File)] {
            let mut errors = Vec::new();
            let kept = source::load(Ok(given.clone()), &mut Report::new(from.clone(), &mut errors));
            let is_reported = errors.iter().any(|error| error.effect == Effect::SourceIgnored);
            assert_eq!(kept.is_none(), is_reported, "{given}");
            outcomes[usize::from(is_reported)] += 1;
            let Some(kept) = kept else { continue };
            errors.clear();
            source::load(Ok(kept.into()), &mut Report::new(from, &mut errors));
            let reasons = Vec::from_iter(errors.iter().map(|error| (&error.key, &error.reason)));
            assert_eq!(reasons, [], "{given}");
        }
        // Whatever passes the checks, the filters cope with.
        faults(&given.to_string(), random.bool());
    }
    assert!(outcomes.iter().all(|count| *count > 100), "{outcomes:?}");
}

#[test]
fn damaged_text_parses_as_serde_json_has_it() {
    let sample = r#"{"a":[1,-2.5e3,true,null,{"b":"é\n\u00e9"}],"c":{},"c":[[]]}"#.as_bytes();
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..5000 {
        let mut bytes = sample.to_vec();
        let at = random.usize(..bytes.len());
        bytes.splice(at..at + random.usize(..2), random.choice(*b"{}[]\",: /1\n\xFF"));
        let expected = serde_json::from_str::<Value>(&String::from_utf8_lossy(&bytes));
        // Numbers out of range are the one thing here that only we take.
        if !expected.as_ref().is_err_and(|error| error.to_string().contains("out of range")) {
            assert_eq!(parse::contents(&bytes).ok(), expected.ok(), "{}", bytes.escape_ascii());
        }
    }
}
