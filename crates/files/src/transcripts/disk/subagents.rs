//! The transcripts under `ID/subagents/`.

use std::collections::{HashMap, HashSet, VecDeque};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::edit::create_folder;
use super::{is_plain_file, is_plain_folder, open_if_present, read_folder, read_plain_file, session_folder};
use crate::transcripts::Error;
use crate::transcripts::entry::Entry;
use crate::transcripts::scan::Value;

const FOLDER: &str = "subagents";

pub struct Subagent {
    pub id: String,
    /// Its key in a session store, such as `subagents/agent-ID`.
    pub subpath: String,
    pub transcript: PathBuf,
    /// The file may not exist.
    pub meta: PathBuf,
}

/// A session's subagents, at any depth.
pub fn subagents(session_file: &Path) -> Vec<Subagent> {
    let session = session_folder(session_file);
    let mut found = Vec::new();
    let mut folders = VecDeque::from_iter(is_plain_folder(&session).then(|| FOLDER.to_string()));
    while let Some(folder) = folders.pop_front() {
        let path = session.join(&folder);
        let entries = is_plain_folder(&path).then(|| read_folder(&path).ok()).flatten();
        for entry in entries.unwrap_or_default() {
            let (Ok(name), Ok(kind)) = (entry.file_name().into_string(), entry.file_type()) else { continue };
            let id = name.strip_prefix("agent-").and_then(|rest| rest.strip_suffix(".jsonl"));
            if kind.is_dir() {
                folders.push_back(format!("{folder}/{name}"));
            } else if let Some(id) = id.filter(|_| kind.is_file()) {
                let (subpath, meta) =
                    (format!("{folder}/agent-{id}"), path.join(format!("agent-{id}.meta.json")));
                found.push(Subagent { id: id.into(), subpath, transcript: entry.path(), meta });
            }
        }
    }
    found
}

/// What `copySubagentsForFork` has to copy.
#[derive(Serialize)]
pub struct SubagentsOfFork {
    from: PathBuf,
    /// It exists if there is anything to copy.
    to: PathBuf,
    /// Each meta file comes before its transcript.
    files: Vec<String>,
    /// Agents that the caller named and the source doesn't have.
    missing: Vec<String>,
}

impl SubagentsOfFork {
    pub fn plan(source_file: &Path, fork_file: &Path, named: Vec<String>) -> Result<Self, Error> {
        let (from, to) = (session_folder(source_file).join(FOLDER), session_folder(fork_file).join(FOLDER));
        let direct =
            subagents(source_file).into_iter().filter(|agent| agent.transcript.parent() == Some(&from));
        let agents: HashMap<_, _> = direct.map(|agent| (agent.id.clone(), agent)).collect();
        let by_call: HashMap<_, _> =
            agents.values().filter_map(|agent| Some((launching_call(agent)?, &agent.id))).collect();

        let missing = named.iter().filter(|id| !agents.contains_key(*id)).cloned().collect();
        let mut wanted = VecDeque::from(named);
        wanted.extend(launched_in(fork_file, &by_call)?);
        let (mut files, mut seen) = (Vec::new(), HashSet::new());
        while let Some(id) = wanted.pop_front() {
            let Some(agent) = agents.get(&id).filter(|agent| seen.insert(&agent.id)) else { continue };
            files.extend(is_plain_file(&agent.meta).then(|| format!("agent-{id}.meta.json")));
            files.push(format!("agent-{id}.jsonl"));
            wanted.extend(launched_in(&agent.transcript, &by_call)?);
        }
        if !files.is_empty() {
            create_folder(&session_folder(fork_file))?;
            create_folder(&to)?;
        }
        Ok(Self { from, to, files, missing })
    }
}

fn launching_call(agent: &Subagent) -> Option<Vec<u8>> {
    let json = read_plain_file(&agent.meta)?;
    Some(Value::parse_object(&json)?.get("toolUseId").name().to_vec()).filter(|id| !id.is_empty())
}

/// An agent that is still running has no result yet, and is known only by its call.
fn launched_in(transcript: &Path, by_call: &HashMap<Vec<u8>, &String>) -> Result<Vec<String>, Error> {
    let (source, mut buffer, mut ids) = (open_if_present(transcript)?, Vec::new(), Vec::new());
    let mut lines = source.lines(0..source.len, &mut buffer);
    while let Some(line) = lines.next()? {
        let Some(entry) = Entry::parse(line.bytes) else { continue };
        ids.extend(entry.tool_use_result.get("agentId").text().map(|id| id.to_string()));
        let calls = entry.message.blocks_of("tool_use");
        ids.extend(calls.filter_map(|call| by_call.get(call.id.name()).map(|&id| id.clone())));
    }
    Ok(ids)
}
