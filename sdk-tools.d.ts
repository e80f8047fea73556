// Generated from crates/types by `npm run types`. Do not edit.

/**
 * `Agent`: has a subagent do a task.
 */
export type AgentInput = {
  /**
   * The task in a few words.
   */
  description: string;
  /**
   * The task in full. The subagent sees nothing else of the conversation.
   */
  prompt: string;
  /**
   * Which agent definition to use.
   */
  subagent_type?: string;
  /**
   * Takes the place of the definition's model.
   */
  model?: 'sonnet' | 'opus' | 'haiku' | 'fable';
  effort?: Effort;
  /**
   * Only `false` makes the call wait for the subagent.
   */
  run_in_background?: boolean;
  /**
   * A name to send it messages by.
   */
  name?: string;
  /**
   * No longer used.
   */
  team_name?: string;
  /**
   * No longer used.
   */
  mode?: 'acceptEdits' | 'auto' | 'bypassPermissions' | 'default' | 'dontAsk' | 'plan';
  /**
   * Work in a git worktree of its own, or in the cloud.
   */
  isolation?: 'worktree' | 'remote';
};

/**
 * The subagent's report, or word that it has been started. `status` tells which.
 */
export type AgentOutput =
  | {
      status: 'completed';
      agentId: string;
      agentType?: string;
      /**
       * The report.
       */
      content: Array<AgentText>;
      /**
       * The model that it began with.
       */
      resolvedModel?: string;
      modelsUsed?: Array<string>;
      totalToolUseCount: number;
      totalDurationMs: number;
      /**
       * Of its last request, not of the whole run.
       */
      totalTokens: number;
      usage: AgentUsage;
      toolsUsed?: Array<string>;
      toolStats?: AgentToolStats;
      prompt: string;
      /**
       * Set if its worktree was kept.
       */
      worktreePath?: string;
      worktreeBranch?: string;
    }
  | {
      status: 'async_launched';
      isAsync?: true;
      agentId: string;
      description: string;
      resolvedModel?: string;
      modelsUsed?: Array<string>;
      prompt: string;
      /**
       * Where its progress is written.
       */
      outputFile: string;
      /**
       * Whether the caller has a tool to read that file with.
       */
      canReadOutputFile?: boolean;
    }
  | {
      status: 'remote_launched';
      taskId: string;
      sessionUrl: string;
      description: string;
      prompt: string;
      outputFile: string;
    };

type AgentText = { type: 'text'; text: string; citations?: Array<unknown> | null };

type AgentToolStats = {
  readCount: number;
  searchCount: number;
  bashCount: number;
  editFileCount: number;
  linesAdded: number;
  linesRemoved: number;
  otherToolCount: number;
  frameCount?: number;
};

type AgentUsage = {
  input_tokens: number;
  output_tokens: number;
  cache_creation_input_tokens: number | null;
  cache_read_input_tokens: number | null;
  server_tool_use: ServerToolUse | null;
  service_tier: string | null;
  cache_creation: CacheCreation | null;
  inference_geo?: string | null;
  speed?: string | null;
  iterations?: unknown;
  output_tokens_details?: OutputTokenDetails | null;
  fallback_credit?: unknown;
};

type AllowedPrompt = { tool: 'Bash'; prompt: string };

type AnswerNotes = {
  /**
   * That of the chosen option.
   */
  preview?: string;
  /**
   * The user's own words.
   */
  notes?: string;
};

type AnswerOutcome = {
  /**
   * That of the chosen option.
   */
  preview?: string;
  /**
   * The user's own words.
   */
  notes?: string;
  /**
   * Why there is no answer.
   */
  unanswered?: 'skipped' | 'replied_in_chat' | 'dismissed';
};

type ArtifactAction =
  | 'publish'
  | 'list'
  | 'read'
  | 'list_types'
  | 'watch'
  | 'unwatch'
  | 'status'
  | 'upload_asset'
  | 'list_assets'
  | 'read_asset'
  | 'delete_asset'
  | 'pin'
  | 'unpin';

/**
 * `Artifact`: publishes and manages pages on claude.ai.
 */
export type ArtifactInput = {
  /**
   * Default `publish`.
   */
  action?: ArtifactAction;
  /**
   * The file to publish or upload.
   */
  file_path?: string;
  /**
   * Several files to upload.
   */
  file_paths?: [string, ...string[]];
  /**
   * The existing artifact to act on.
   */
  url?: string;
  title?: string;
  description?: string;
  label?: string;
  favicon?: string;
  icon?: string;
  limit?: number;
  page_token?: string;
  search?: string;
  scope?: 'mine' | 'shared' | 'all';
  prompt?: string;
  force?: boolean;
  pin?: boolean;
  out_dir?: string;
  asset_id?: string;
  after?: string;
  origin?: 'person';
  capabilities?: Record<string, unknown>;
  /**
   * A version, or `latest`.
   */
  contract?: string;
};

type ArtifactList = {
  artifacts: Array<ListedArtifact>;
  truncated?: boolean;
  total?: number;
  total_at_least?: true;
  next_page_token?: string;
  pins_enabled?: boolean;
  scope?: 'shared' | 'all';
  external_listed?: true;
  search?: ArtifactSearch;
};

/**
 * The answer to the `action` that was taken.
 */
export type ArtifactOutput =
  | PublishedArtifact
  | ArtifactList
  | { read: ArtifactPage; owned?: boolean; artifactRead?: ArtifactVersionRead }
  | { watch: WatchOutcome }
  | { unwatch: UnwatchOutcome }
  | { watches: Array<ArtifactWatch>; filter_url?: string; arms?: Array<WatchAttempt> }
  | { written?: WrittenArtifact; owned?: boolean; asset_upload: UploadedAsset }
  | { written?: WrittenArtifact; owned?: boolean; asset_uploads: AssetUploads }
  | { asset_list: AssetList }
  | { asset_read: DownloadedAsset }
  | { written?: WrittenArtifact; owned?: boolean; asset_delete: DeletedAsset }
  | { pin: PinOutcome };

type ArtifactPage = {
  url: string;
  bytes: number;
  code: number;
  codeText: string;
  result: string;
  durationMs: number;
  title?: string;
};

type ArtifactSearch = { text?: string; foreign?: true };

type ArtifactSourceRead = { slug: string; ver: string };

type ArtifactVersionRead = { slug: string; ver?: string; seeded?: false };

type ArtifactWatch =
  | {
      url: string;
      task_id: string;
      since: number;
      explicit: boolean;
      connected: boolean;
      connecting?: boolean;
      token_expires_at: number;
      armed_via?: string;
    }
  | {
      url: string;
      rail: 'durable_wake';
      trigger_id: string;
      since: string;
      events?: Array<string>;
      restored?: boolean;
    }
  | {
      url: string;
      rail: 'live_stopped';
      since?: number;
      explicit?: boolean;
      armed_via?: string;
      stop_kind: string;
    };

/**
 * `AskUserQuestion`: puts multiple-choice questions to the user. They reach you through `canUseTool`.
 */
export type AskUserQuestionInput = {
  questions:
    | [Question]
    | [Question, Question]
    | [Question, Question, Question]
    | [Question, Question, Question, Question];
  /**
   * Yours to fill in, in `updatedInput`: for each question's text, the chosen labels, joined by commas.
   */
  answers?: Record<string, string>;
  /**
   * Yours to fill in too, by the question's text.
   */
  annotations?: Record<string, AnswerNotes>;
  metadata?: QuestionMetadata;
};

export type AskUserQuestionOutput = {
  questions: Array<Question>;
  /**
   * By the question's text.
   */
  answers: Record<string, string>;
  /**
   * What the user typed instead of choosing.
   */
  response?: string;
  annotations?: Record<string, AnswerOutcome>;
  /**
   * Set if the user stayed away this long, and the model went on without them.
   */
  afkTimeoutMs?: number;
};

type AssetList = {
  url: string;
  assets: Array<ListedAsset>;
  usage: AssetUsage;
  next?: string;
  cowritten?: true;
  outside_writer?: true;
};

type AssetUpload =
  | {
      file_path: string;
      status: 'uploaded';
      id: string;
      url: string;
      size_bytes: number;
      content_type: string;
      sha256?: string;
      file_name: string;
    }
  | {
      file_path: string;
      status: 'failed' | 'not_attempted';
      reason: string;
      message: string;
      may_be_stored?: true;
    };

type AssetUploads = { url: string; results: [AssetUpload, ...AssetUpload[]] };

type AssetUsage = { files: number; bytes: number; max_files: number; max_bytes: number };

/**
 * `Bash`: runs a shell command.
 */
export type BashInput = {
  command: string;
  /**
   * In milliseconds. At most 600000 in the foreground.
   */
  timeout?: number;
  /**
   * What the command does, in the model's own words.
   */
  description?: string;
  /**
   * Return at once, and report later.
   */
  run_in_background?: boolean;
  /**
   * The model asks to run this outside the sandbox.
   */
  dangerouslyDisableSandbox?: boolean;
  /**
   * Hosts that the command needs beyond those the sandbox allows.
   */
  allowed_domains?: Array<string>;
};

export type BashOutput = {
  /**
   * All that the command printed, on either stream.
   */
  stdout: string;
  /**
   * The tool's own remarks.
   */
  stderr: string;
  interrupted: boolean;
  /**
   * `stdout` holds an image.
   */
  isImage?: boolean;
  /**
   * Set if the command is still running.
   */
  backgroundTaskId?: string;
  backgroundedByUser?: boolean;
  /**
   * The timeout that sent the command to the background.
   */
  timedOutAfterMs?: number;
  backgroundCwdHint?: string;
  /**
   * The command is stopped when its caller gives its last answer.
   */
  backgroundEndsWithFinalResponse?: true;
  /**
   * The subagent that ran the command resumes when it ends.
   */
  backgroundWakesOwner?: true;
  dangerouslyDisableSandbox?: boolean;
  /**
   * The meaning of an exit code that is no failure, such as grep's 1.
   */
  returnCodeInterpretation?: string;
  noOutputExpected?: boolean;
  structuredContent?: Array<unknown>;
  rawOutputPath?: string;
  /**
   * Where the whole output is, if it was too long.
   */
  persistedOutputPath?: string;
  /**
   * In bytes.
   */
  persistedOutputSize?: number;
  staleReadFileStateHint?: string;
  ghRateLimitHint?: string;
  /**
   * What the command did with git or gh.
   */
  gitOperation?: GitOperation;
};

type CacheCreation = { ephemeral_1h_input_tokens: number; ephemeral_5m_input_tokens: number };

type Choice = {
  label: string;
  description: string;
  /**
   * A mock-up or some code, to show while the option has the focus.
   */
  preview?: string;
};

type CreatedTask = { id: string; subject: string; description?: string };

/**
 * `CronCreate`: schedules a prompt.
 */
export type CronCreateInput = {
  /**
   * Five fields, in local time.
   */
  cron: string;
  prompt: string;
  /**
   * `false` runs it once. Default `true`.
   */
  recurring?: boolean;
  /**
   * Save it in the project, to outlast the session.
   */
  durable?: boolean;
};

export type CronCreateOutput = {
  id: string;
  /**
   * The schedule in words.
   */
  humanSchedule: string;
  recurring: boolean;
  durable?: boolean;
  /**
   * In milliseconds since 1970.
   */
  nextFireAt?: number;
  /**
   * When a recurring job expires. 0 is never.
   */
  maxAgeMs?: number;
  /**
   * The session's other jobs that are yet to run once.
   */
  otherOneShots?: Array<PendingJob>;
};

/**
 * `CronDelete`: cancels a job.
 */
export type CronDeleteInput = { id: string };

export type CronDeleteOutput = { id: string; endedLoopWakeup?: true };

type CronJob = {
  id: string;
  cron: string;
  humanSchedule: string;
  prompt: string;
  recurring?: boolean;
  durable?: boolean;
  /**
   * In milliseconds since 1970.
   */
  nextFireAt?: number;
};

/**
 * `CronList`: lists the jobs.
 */
export type CronListInput = {};

export type CronListOutput = { jobs: Array<CronJob> };

type DeletedAsset = { id: string; deleted: boolean };

type DownloadedAsset = {
  id: string;
  path: string;
  size_bytes: number;
  content_type: string;
  sha256: string;
  cowritten?: true;
  outside_writer?: true;
  public_read?: true;
  foreign?: true;
};

type Effort = 'low' | 'medium' | 'high' | 'xhigh' | 'max';

/**
 * `EnterPlanMode`: switches to the `plan` permission mode.
 */
export type EnterPlanModeInput = {};

export type EnterPlanModeOutput = { message: string };

/**
 * `EnterWorktree`: moves the session into a git worktree.
 */
export type EnterWorktreeInput = {
  /**
   * For a new worktree.
   */
  name?: string;
  /**
   * Of an existing one.
   */
  path?: string;
};

export type EnterWorktreeOutput = { worktreePath: string; worktreeBranch?: string; message: string };

/**
 * `ExitPlanMode`: asks for the plan's approval. The CLI adds the text of the plan file as `plan`.
 */
export type ExitPlanModeInput = {
  /**
   * No longer used.
   */
  allowedPrompts?: Array<AllowedPrompt>;
} & Record<string, unknown>;

export type ExitPlanModeOutput = {
  plan: string | null;
  /**
   * A subagent made the call.
   */
  isAgent: boolean;
  /**
   * That subagent must repeat the plan in its report.
   */
  reportsToCaller?: boolean;
  /**
   * Where the plan is saved.
   */
  filePath?: string;
  /**
   * Whether the Agent tool is at hand.
   */
  hasTaskTool?: boolean;
  /**
   * The user altered the plan before approving it.
   */
  planWasEdited?: boolean;
  /**
   * A teammate has sent the plan to its leader.
   */
  awaitingLeaderApproval?: boolean;
  requestId?: string;
};

/**
 * `ExitWorktree`: moves the session back.
 */
export type ExitWorktreeInput = {
  action: 'keep' | 'remove';
  /**
   * Remove it even if work would be lost.
   */
  discard_changes?: boolean;
};

export type ExitWorktreeOutput = {
  action: 'keep' | 'remove';
  originalCwd: string;
  worktreePath: string;
  worktreeBranch?: string;
  tmuxSessionName?: string;
  discardedFiles?: number;
  discardedCommits?: number;
  message: string;
};

/**
 * `Edit`: replaces text in a file.
 */
export type FileEditInput = {
  /**
   * Meant to be absolute.
   */
  file_path: string;
  /**
   * Must occur exactly once, unless `replace_all` is set.
   */
  old_string: string;
  new_string: string;
  replace_all?: boolean;
};

export type FileEditOutput = {
  filePath: string;
  oldString: string;
  newString: string;
  /**
   * The whole file before the edit.
   */
  originalFile: string | null;
  structuredPatch: Array<Hunk>;
  /**
   * The user altered the edit before approving it.
   */
  userModified: boolean;
  replaceAll: boolean;
  gitDiff?: GitDiff;
  /**
   * The edit awaits review, and the file is as it was.
   */
  staged?: boolean;
};

/**
 * `Read`: reads text, an image, a notebook or a PDF.
 */
export type FileReadInput = {
  /**
   * Meant to be absolute.
   */
  file_path: string;
  /**
   * The first line to read.
   */
  offset?: number;
  /**
   * How many lines.
   */
  limit?: number;
  /**
   * Of a PDF, such as `3` or `1-5`. At most 20.
   */
  pages?: string;
  /**
   * Read past the usual limit on size.
   */
  allow_large?: boolean;
};

/**
 * What was read. `type` tells the kind of file.
 */
export type FileReadOutput =
  | {
      type: 'text';
      file: TextFile;
      /**
       * Set if the file is the saved source of an artifact.
       */
      artifactRead?: ArtifactSourceRead;
    }
  | { type: 'image'; file: ImageFile }
  | { type: 'notebook'; file: NotebookFile }
  | { type: 'pdf'; file: PdfFile }
  | { type: 'parts'; file: PdfPages; firstPage?: number; pages?: Array<PdfPage> };

/**
 * `Write`: creates a file, or replaces all of it.
 */
export type FileWriteInput = {
  /**
   * Meant to be absolute.
   */
  file_path: string;
  content: string;
};

export type FileWriteOutput = {
  type: 'create' | 'update';
  filePath: string;
  content: string;
  /**
   * Empty for a new file, or when no diff was made.
   */
  structuredPatch: Array<Hunk>;
  /**
   * `null` for a new file, or a very large one.
   */
  originalFile: string | null;
  gitDiff?: GitDiff;
  /**
   * The user altered the content before approving it.
   */
  userModified?: boolean;
  /**
   * The write awaits review, and the file is as it was.
   */
  staged?: boolean;
};

type Finding = {
  /**
   * Relative to the repository.
   */
  file: string;
  /**
   * Counted from 1.
   */
  line?: number;
  summary: string;
  /**
   * At most 60 characters.
   */
  short_summary?: string;
  /**
   * How to make it go wrong.
   */
  failure_scenario: string;
  /**
   * Such as `correctness`.
   */
  category?: string;
  severity?: 'important' | 'pre_existing' | 'nit';
  branch?: string;
  /**
   * Set if the finding was checked a second time.
   */
  verdict?: 'CONFIRMED' | 'PLAUSIBLE';
  /**
   * Set once fixes have been made.
   */
  outcome?: 'fixed' | 'skipped' | 'no_change_needed';
};

type GitBranchChange = { ref: string; action: 'merged' | 'rebased' };

type GitCommit = { sha: string; kind: 'committed' | 'amended' | 'cherry-picked'; branch?: string };

type GitDiff = {
  filename: string;
  status: 'modified' | 'added';
  additions: number;
  deletions: number;
  changes: number;
  patch: string;
  /**
   * `owner/name` on GitHub.
   */
  repository?: string | null;
};

type GitOperation = { commit?: GitCommit; push?: GitPush; branch?: GitBranchChange; pr?: PullRequestChange };

type GitPush = { branch: string };

/**
 * `Glob`: finds files by name.
 */
export type GlobInput = {
  pattern: string;
  /**
   * The folder to search. Default: the working directory.
   */
  path?: string;
};

export type GlobOutput = {
  durationMs: number;
  /**
   * The length of `filenames`.
   */
  numFiles: number;
  filenames: Array<string>;
  /**
   * More than 100 files matched.
   */
  truncated: boolean;
  /**
   * How many matched, or at least this many unless `countIsComplete`.
   */
  totalMatches?: number;
  countIsComplete?: boolean;
  /**
   * The search was cut short, so there may be more.
   */
  timedOut?: boolean;
  /**
   * A new message was what cut it short.
   */
  stoppedByMessage?: boolean;
};

/**
 * `Grep`: searches the contents of files, with ripgrep.
 */
export type GrepInput = {
  /**
   * A regular expression.
   */
  pattern: string;
  /**
   * The file or folder to search. Default: the working directory.
   */
  path?: string;
  /**
   * Only files whose names match this.
   */
  glob?: string;
  /**
   * Only files of this ripgrep type, such as `js`.
   */
  type?: string;
  /**
   * Default `files_with_matches`.
   */
  output_mode?: 'content' | 'files_with_matches' | 'count';
  /**
   * Lines to show before each match.
   */
  '-B'?: number;
  /**
   * Lines to show after each match.
   */
  '-A'?: number;
  /**
   * The same as `context`.
   */
  '-C'?: number;
  /**
   * Lines to show on both sides of each match.
   */
  context?: number;
  /**
   * Number the lines. Default `true`.
   */
  '-n'?: boolean;
  /**
   * Ignore case.
   */
  '-i'?: boolean;
  /**
   * Show only the part of each line that matched.
   */
  '-o'?: boolean;
  /**
   * At most this many results.
   */
  head_limit?: number;
  /**
   * Skip this many results first.
   */
  offset?: number;
  /**
   * Let a match span lines.
   */
  multiline?: boolean;
};

export type GrepOutput = {
  mode?: 'content' | 'files_with_matches' | 'count';
  /**
   * 0 in `content` mode.
   */
  numFiles: number;
  /**
   * Filled in `files_with_matches` mode only.
   */
  filenames: Array<string>;
  /**
   * The matching lines, or the count for each file.
   */
  content?: string;
  numLines?: number;
  numMatches?: number;
  /**
   * Before `offset` and `head_limit`.
   */
  totalFiles?: number;
  /**
   * Before `offset` and `head_limit`.
   */
  totalLines?: number;
  /**
   * Set if the limit left something out.
   */
  appliedLimit?: number;
  appliedOffset?: number;
  /**
   * The search was cut short, so there may be more.
   */
  timedOut?: boolean;
  /**
   * A new message was what cut it short.
   */
  stoppedByMessage?: boolean;
};

/**
 * A piece of a unified diff.
 */
type Hunk = {
  oldStart: number;
  oldLines: number;
  newStart: number;
  newLines: number;
  /**
   * Each begins with a space, `-` or `+`.
   */
  lines: Array<string>;
};

/**
 * In pixels, before and after scaling for the model.
 */
type ImageDimensions = {
  originalWidth?: number;
  originalHeight?: number;
  displayWidth?: number;
  displayHeight?: number;
};

type ImageFile = {
  base64: string;
  type: 'image/jpeg' | 'image/png' | 'image/gif' | 'image/webp';
  /**
   * In bytes.
   */
  originalSize: number;
  dimensions?: ImageDimensions;
};

/**
 * `ListMcpResourcesTool`: lists the servers' resources.
 */
export type ListMcpResourcesInput = {
  /**
   * Default: all of them.
   */
  server?: string;
};

export type ListMcpResourcesOutput = Array<McpResource>;

type ListedArtifact = {
  title: string;
  url: string;
  favicon?: string;
  updatedAt?: string;
  lastViewedAt?: string;
  rel?: 'mine' | 'shared';
  external?: true;
  role?: 'editor' | 'commenter' | 'reader' | 'viewer';
  outsidersMayHaveWritten?: true;
  listedKind?: string;
  pinned?: boolean;
};

type ListedAsset = {
  id: string;
  url: string;
  content_type: string;
  size_bytes: number;
  sha256?: string;
  created_at: string;
};

type ListedTask = {
  id: string;
  subject: string;
  status: 'pending' | 'in_progress' | 'completed';
  owner?: string;
  /**
   * The tasks that this one waits for.
   */
  blockedBy: Array<string>;
};

type McpBlock = { type: string } & Record<string, unknown>;

type McpFolderEntry = {
  uri: string;
  name: string;
  /**
   * `inode/directory` for a folder.
   */
  mimeType?: string;
};

/**
 * The input of a server's own tool.
 */
export type McpInput = Record<string, unknown>;

/**
 * The output of a server's own tool.
 */
export type McpOutput = string | Array<McpBlock> | Record<string, unknown>;

type McpRefresh = {
  server: string;
  /**
   * After an `error`, the old tools remain.
   */
  status: 'refreshed' | 'error' | 'not_connected';
  toolCount?: number;
  added?: Array<string>;
  removed?: Array<string>;
  error?: string;
};

type McpResource = { uri: string; name: string; mimeType?: string; description?: string; server: string };

type McpResourceContent = {
  uri: string;
  mimeType?: string;
  text?: string;
  /**
   * The file that binary content was saved in.
   */
  blobSavedTo?: string;
};

/**
 * `Monitor`: tells the model of each line that a command prints, or of each message on a WebSocket.
 */
export type MonitorInput = {
  /**
   * What is being watched.
   */
  description: string;
  /**
   * When to stop. The CLI caps it at 30 minutes.
   */
  timeout_ms: number;
  /**
   * A shell command. The watch ends when it exits.
   */
  command?: string;
  /**
   * Hosts that the command needs beyond those the sandbox allows.
   */
  allowed_domains?: Array<string>;
  /**
   * A WebSocket to watch instead.
   */
  ws?: MonitoredSocket;
};

export type MonitorOutput = {
  taskId: string;
  /**
   * The deadline that applies.
   */
  timeoutMs: number;
  /**
   * There is no deadline.
   */
  persistent?: boolean;
  keptInSandboxByCheck?: boolean;
  /**
   * The watch is stopped when its caller gives its last answer.
   */
  endsWithFinalResponse?: true;
};

type MonitoredSocket = { url: string; protocols?: Array<string> };

/**
 * `NotebookEdit`: changes one cell of a Jupyter notebook.
 */
export type NotebookEditInput = {
  /**
   * Meant to be absolute.
   */
  notebook_path: string;
  /**
   * The cell to change, or to insert after.
   */
  cell_id?: string;
  new_source: string;
  /**
   * Needed for an insert. Default: as it was.
   */
  cell_type?: 'code' | 'markdown';
  /**
   * Default `replace`.
   */
  edit_mode?: 'replace' | 'insert' | 'delete';
};

export type NotebookEditOutput = {
  new_source: string;
  /**
   * Absent for an insert.
   */
  old_source?: string;
  old_cell_type?: 'code' | 'markdown' | 'raw';
  cell_id?: string;
  cell_type: 'code' | 'markdown';
  /**
   * The notebook's programming language.
   */
  language: string;
  edit_mode: string;
  error?: string;
  notebook_path: string;
  /**
   * The whole notebook before.
   */
  original_file: string;
  /**
   * The whole notebook after.
   */
  updated_file: string;
};

type NotebookFile = {
  filePath: string;
  cells: Array<unknown>;
  /**
   * Set if `cells` is not all of them.
   */
  part?: NotebookPart;
};

type NotebookPart = {
  /**
   * Counted from 1.
   */
  firstCell: number;
  totalCells: number;
};

/**
 * `OfferChromeSetup`: offers to connect the user's browser.
 */
export type OfferChromeSetupInput = {
  /**
   * What the browser is needed for.
   */
  reason?: string;
};

export type OfferChromeSetupOutput = { outcome: 'connected' | 'not_now' | 'no_attempt_yet' };

type OutputTokenDetails = { thinking_tokens?: number | null };

type PdfFile = {
  filePath: string;
  base64: string;
  /**
   * In bytes.
   */
  originalSize: number;
};

type PdfPage = {
  /**
   * Empty if there is an `error`.
   */
  base64: string;
  mediaType: 'image/jpeg' | 'image/png' | 'image/gif' | 'image/webp';
  error?: string;
};

type PdfPages = {
  filePath: string;
  /**
   * In bytes.
   */
  originalSize: number;
  count: number;
  /**
   * Holds the images until the PostToolUse hooks are done.
   */
  outputDir: string;
};

type PendingJob = { id: string; humanSchedule: string; prompt: string };

type PinOutcome = { action: 'pin' | 'unpin'; url: string; pinned: boolean; title?: string };

type ProjectDocument = { path: string; created_at: string | null; updated_at?: string };

type ProjectFile = { path: string; file_kind: string; created_at: string | null };

type ProjectHit = {
  name?: string;
  doc_uuid?: string;
  text?: string;
  updated_at?: string;
  image_attached?: boolean;
  page?: number;
};

type ProjectKnowledge = { knowledge_size: number; max_knowledge_size: number };

type ProjectMemory = { path: string; size_bytes: number; updated_at: string | null; truncated: boolean };

type ProjectSyncSource = { type: string | null; config: Record<string, unknown> };

/**
 * `Projects`: reads and writes the documents of the session's claude.ai project.
 */
export type ProjectsInput = {
  method:
    | 'project_info'
    | 'project_read'
    | 'project_search'
    | 'project_write'
    | 'project_delete'
    | 'project_memory_list'
    | 'project_memory_read';
  /**
   * The document, within the project.
   */
  path?: string;
  /**
   * The text to write.
   */
  content?: string;
  /**
   * A file to write instead.
   */
  local_path?: string;
  present_to_user?: boolean;
  /**
   * What to search for.
   */
  query?: string;
  /**
   * How many hits.
   */
  n?: number;
};

/**
 * The answer to the `method` that was called.
 */
export type ProjectsOutput =
  | {
      method: 'project_info';
      notice?: string;
      dates_notice?: string;
      name: string;
      description: string;
      instructions: string;
      docs: Array<ProjectDocument>;
      files?: Array<ProjectFile>;
      sync_sources?: Array<ProjectSyncSource>;
      knowledge: ProjectKnowledge;
    }
  | {
      method: 'project_read';
      notice?: string;
      path: string;
      file_kind?: string;
      content?: string;
      local_file?: string;
      created_at: string | null;
      updated_at?: string;
      dates_notice?: string;
    }
  | {
      method: 'project_search';
      notice?: string;
      rag: boolean;
      hits?: Array<ProjectHit>;
      docs?: Array<string>;
    }
  | {
      method: 'project_write';
      notice?: string;
      path: string;
      doc_uuid: string;
      replaced: boolean;
      present_to_user?: boolean;
      local_path?: string;
    }
  | { method: 'project_delete'; notice?: string; path: string; deleted: boolean }
  | { method: 'project_memory_list'; notice?: string; files: Array<ProjectMemory>; truncated: boolean }
  | {
      method: 'project_memory_read';
      notice?: string;
      path: string;
      content?: string;
      local_file?: string;
      size_bytes: number;
      updated_at: string | null;
      truncated: boolean;
    };

/**
 * `ProposeGoal`: suggests a condition for the session to work towards.
 */
export type ProposeGoalInput = {
  condition: string;
  /**
   * Get the user's approval first. Default `true`.
   */
  ask_user?: boolean;
};

export type ProposeGoalOutput = { condition: string; askUser: boolean };

/**
 * Suggests new skills, or changes to existing ones.
 */
export type ProposeSkillsInput = {
  proposals: [SkillProposal] | [SkillProposal, SkillProposal] | [SkillProposal, SkillProposal, SkillProposal];
};

export type ProposeSkillsOutput = { proposalCount: number };

type PublishedArtifact = {
  url: string;
  path: string;
  artifact_id?: string;
  title?: string;
  version?: string;
  capabilities?: unknown;
  stored?: StoredContract;
  warnings?: Array<string>;
  publishesRemaining?: number;
  publishesResetAt?: number;
  contract?: string;
  updated?: boolean;
  owned?: boolean;
  icon?: string;
  faviconSent?: true;
  iconDropped?: true;
  audience?: string;
  folder_audience?: 'others' | 'unknown';
  outsiders_invited?: true;
  created_this_turn?: true;
  seq?: number;
  unchanged?: true;
  liveSubscription?: string;
  pinned?: boolean;
};

type PullRequestAction =
  | 'created'
  | 'edited'
  | 'merged'
  | 'commented'
  | 'closed'
  | 'reopened'
  | 'ready'
  | 'draft'
  | 'auto-merge-enabled'
  | 'auto-merge-disabled';

type PullRequestChange = {
  number: number;
  url?: string;
  action: PullRequestAction;
  /**
   * `false` if it was in that state already.
   */
  changed?: boolean;
};

/**
 * `PushNotification`: notifies the user's desktop or phone.
 */
export type PushNotificationInput = { message: string; status?: 'proactive' };

export type PushNotificationOutput = {
  message: string;
  pushSent?: boolean;
  localSent?: boolean;
  /**
   * Why nothing was pushed.
   */
  disabledReason?: 'config_off' | 'user_present' | 'no_transport';
  /**
   * An ISO 8601 time.
   */
  sentAt?: string;
};

type Question = {
  question: string;
  /**
   * A tag of at most 12 characters.
   */
  header: string;
  options: [Choice, Choice] | [Choice, Choice, Choice] | [Choice, Choice, Choice, Choice];
  /**
   * Several options may be chosen.
   */
  multiSelect: boolean;
};

type QuestionMetadata = {
  /**
   * What prompted the questions. Not for display.
   */
  source?: string;
};

type QueuedNotification = {
  /**
   * The same if it is delivered again.
   */
  notification_id: string;
  /**
   * Such as `github_webhook`.
   */
  origin: string;
  queued_at: string;
  content: string;
  arrived_at?: string;
};

/**
 * `ReadMcpResourceDirTool`: lists a resource that is a folder.
 */
export type ReadMcpResourceDirInput = { server: string; uri: string };

export type ReadMcpResourceDirOutput = {
  resources: Array<McpFolderEntry>;
  /**
   * How many more there are.
   */
  leftOut?: number;
  error?: string;
};

/**
 * `ReadMcpResourceTool`: reads a resource.
 */
export type ReadMcpResourceInput = { server: string; uri: string };

export type ReadMcpResourceOutput = { contents: Array<McpResourceContent>; error?: string };

/**
 * `ReadNotifications`: takes the waiting notifications off the session's queue.
 */
export type ReadNotificationsInput = {};

export type ReadNotificationsOutput = {
  notifications: Array<QueuedNotification>;
  /**
   * How many did not fit.
   */
  remaining: number;
  read_at?: string;
};

/**
 * `RefreshMcpTools`: asks servers for their tools again.
 */
export type RefreshMcpToolsInput = {
  /**
   * Default: all of them.
   */
  server?: string;
};

export type RefreshMcpToolsOutput = Array<McpRefresh>;

/**
 * `RemoteTrigger`: manages the triggers that start sessions in the cloud.
 */
export type RemoteTriggerInput = {
  action:
    | 'list'
    | 'get'
    | 'create'
    | 'update'
    | 'run'
    | 'create_webhook_trigger'
    | 'list_runs'
    | 'get_run_log';
  trigger_id?: string;
  /**
   * The run whose log is wanted.
   */
  session_id?: string;
  /**
   * From the page before.
   */
  cursor?: string;
  /**
   * The request, for `create`, `update` and `run`.
   */
  body?: Record<string, unknown>;
};

export type RemoteTriggerOutput = {
  /**
   * The HTTP status.
   */
  status: number;
  /**
   * The body of the response.
   */
  json: string;
  summary?: string;
};

/**
 * `ReportFindings`: delivers the results of a code review.
 */
export type ReportFindingsInput = {
  /**
   * How thorough the review was.
   */
  level?: Effort;
  /**
   * The worst first. At most 32.
   */
  findings: Array<Finding>;
};

export type ReportFindingsOutput = { count: number; level?: Effort; findings: Array<Finding> };

/**
 * `ScheduleWakeup`: sets the time of a loop's next round.
 */
export type ScheduleWakeupInput = {
  /**
   * Held between 60 and 3600.
   */
  delaySeconds?: number;
  /**
   * Why that long.
   */
  reason?: string;
  /**
   * What to run then.
   */
  prompt?: string;
  /**
   * End the loop instead.
   */
  stop?: boolean;
  /**
   * This round had nothing to report.
   */
  noop?: boolean;
};

export type ScheduleWakeupOutput = {
  /**
   * In milliseconds since 1970.
   */
  scheduledFor: number;
  clampedDelaySeconds: number;
  wasClamped: boolean;
  stopped?: boolean;
  cancelledWakeups?: number;
  /**
   * The turn ends here, unless other tools were called with this one.
   */
  endsTurnWhenAlone?: boolean;
  outsideLoop?: boolean;
};

type ServerToolUse = { web_search_requests: number; web_fetch_requests: number };

/**
 * `ShowOnboardingRolePicker`: asks a new user what they do.
 */
export type ShowOnboardingRolePickerInput = {};

export type ShowOnboardingRolePickerOutput = { role?: string; dismissed?: boolean };

type SkillEdit = { old_string: string; new_string: string };

type SkillProposal = {
  name: string;
  kind: 'new' | 'improvement';
  /**
   * The skill to improve.
   */
  target?: string;
  description: string;
  evidence?: Array<string>;
  edits?: [SkillEdit, ...SkillEdit[]];
  /**
   * The text of its `SKILL.md`.
   */
  skillMd?: string;
};

type StatusChange = { from: string; to: string };

type StoredContract = {
  contract: string;
  preferredContract?: string;
  capabilities?: Record<string, unknown>;
  carried?: boolean;
  read?: string;
};

/**
 * `TaskCreate`: adds a task.
 */
export type TaskCreateInput = {
  /**
   * Its title.
   */
  subject: string;
  description: string;
  /**
   * What to show while it is in progress, such as "Running the tests".
   */
  activeForm?: string;
  metadata?: Record<string, unknown>;
};

export type TaskCreateOutput = { task: CreatedTask };

type TaskDetails = {
  id: string;
  subject: string;
  description: string;
  status: 'pending' | 'in_progress' | 'completed';
  /**
   * The tasks that wait for this one.
   */
  blocks: Array<string>;
  /**
   * The tasks that this one waits for.
   */
  blockedBy: Array<string>;
};

/**
 * `TaskGet`: reads one task.
 */
export type TaskGetInput = { taskId: string };

export type TaskGetOutput = {
  /**
   * `null` if no task has that id.
   */
  task: TaskDetails | null;
};

/**
 * `TaskList`: lists the tasks.
 */
export type TaskListInput = {};

export type TaskListOutput = { tasks: Array<ListedTask> };

/**
 * `TaskStop`: stops a command or an agent that runs in the background.
 */
export type TaskStopInput = {
  /**
   * The task's id, or an agent's name.
   */
  task_id?: string;
  /**
   * The old name of `task_id`.
   */
  shell_id?: string;
};

export type TaskStopOutput = {
  message: string;
  task_id: string;
  task_type: string;
  /**
   * The task's command or description.
   */
  command?: string;
};

/**
 * `TaskUpdate`: changes or deletes a task.
 */
export type TaskUpdateInput = {
  taskId: string;
  subject?: string;
  description?: string;
  activeForm?: string;
  status?: 'pending' | 'in_progress' | 'completed' | 'deleted';
  /**
   * More tasks that wait for this one.
   */
  addBlocks?: Array<string>;
  /**
   * More tasks that this one waits for.
   */
  addBlockedBy?: Array<string>;
  owner?: string;
  /**
   * Merged into what is there. `null` removes a key.
   */
  metadata?: Record<string, unknown>;
};

export type TaskUpdateOutput = {
  success: boolean;
  taskId: string;
  updatedFields: Array<string>;
  error?: string;
  statusChange?: StatusChange;
  /**
   * In a team: unfinished tasks that this one waits for.
   */
  openBlockers?: Array<string>;
};

type TextFile = {
  filePath: string;
  /**
   * Without line numbers.
   */
  content: string;
  /**
   * In `content`.
   */
  numLines: number;
  startLine: number;
  /**
   * In the file.
   */
  totalLines: number;
  /**
   * The file was too long, and this is its beginning.
   */
  truncatedByTokenCap?: boolean;
  /**
   * Why Edit and Write would refuse the file.
   */
  notText?: 'utf16be' | 'utf32le' | 'not_utf8' | 'nul' | 'utf16le_odd_length';
};

type Todo = {
  content: string;
  status: 'pending' | 'in_progress' | 'completed';
  /**
   * What to show while it is in progress, such as "Running the tests".
   */
  activeForm: string;
};

/**
 * `TodoWrite`: replaces the whole list. The four Task tools supersede it.
 */
export type TodoWriteInput = { todos: Array<Todo> };

export type TodoWriteOutput = { oldTodos: Array<Todo>; newTodos: Array<Todo> };

type UnwatchOutcome = { url: string; was_watching: boolean };

type UploadedAsset = {
  id: string;
  url: string;
  size_bytes: number;
  content_type: string;
  sha256?: string;
  file_name: string;
};

type WatchAttempt = {
  url: string;
  rail?: string;
  state: string;
  reconnect?: boolean;
  failures?: number;
  max_failures?: number;
  next_in_s?: number;
  last_failure?: string;
  reason?: string;
  detail?: string;
  server_message?: string;
  at?: number;
};

type WatchOutcome = {
  url: string;
  watching: boolean;
  outcome: string;
  reason?: string;
  durable_skip_reason?: string;
  task_id?: string;
  since?: number;
  token_expires_at?: number;
  rail?: string;
  trigger_id?: string;
  durable_since?: string;
  status?: number;
  detail?: string;
  note?: string;
  events?: Array<string>;
};

/**
 * `WebFetch`: fetches a page and has a model answer a question about it.
 */
export type WebFetchInput = {
  url: string;
  /**
   * What to find out from the page.
   */
  prompt: string;
  /**
   * How many characters of a long page to skip.
   */
  offset?: number;
};

export type WebFetchOutput = {
  bytes: number;
  /**
   * The HTTP status.
   */
  code: number;
  codeText: string;
  /**
   * The answer to `prompt`.
   */
  result: string;
  durationMs: number;
  url: string;
  /**
   * Set if the page is an artifact.
   */
  artifactRead?: ArtifactVersionRead;
};

type WebSearchHit = {
  title: string;
  url: string;
  /**
   * Text from the page. Only PostToolUse hooks get it.
   */
  snippet?: string;
};

/**
 * `WebSearch`: searches the web.
 */
export type WebSearchInput = {
  query: string;
  /**
   * Only results from these.
   */
  allowed_domains?: Array<string>;
  /**
   * No results from these.
   */
  blocked_domains?: Array<string>;
};

export type WebSearchOutput = {
  query: string;
  /**
   * The hits of each search, with the model's remarks between them.
   */
  results: Array<WebSearchResult>;
  durationSeconds: number;
  searchCount?: number;
};

type WebSearchResult = { tool_use_id: string; content: Array<WebSearchHit> } | string;

/**
 * `Workflow`: runs a script that directs many agents.
 */
export type WorkflowInput = {
  /**
   * The script's source.
   */
  script?: string;
  /**
   * A saved workflow to run instead.
   */
  name?: string;
  /**
   * A file to run instead.
   */
  scriptPath?: string;
  /**
   * The script's global `args`.
   */
  args?: Record<string, unknown>;
  /**
   * An earlier run whose finished steps are reused.
   */
  resumeFromRunId?: string;
  /**
   * Ignored: the script's `meta` has it.
   */
  description?: string;
  /**
   * Ignored: the script's `meta` has it.
   */
  title?: string;
};

export type WorkflowOutput = {
  status: 'async_launched' | 'remote_launched';
  taskId: string;
  taskType?: 'local_workflow' | 'remote_agent';
  workflowName?: string;
  /**
   * For `resumeFromRunId`.
   */
  runId?: string;
  summary?: string;
  /**
   * Where its agents' transcripts go.
   */
  transcriptDir?: string;
  /**
   * Where the script was saved.
   */
  scriptPath?: string;
  sessionUrl?: string;
  warning?: string;
  /**
   * Why the script did not parse.
   */
  error?: string;
};

type WrittenArtifact = { url: string };

/** The input of any built-in tool. Like the official declaration, it admits the outputs too. */
export type ToolInputSchemas =
  | AgentInput
  | ArtifactInput
  | AskUserQuestionInput
  | BashInput
  | CronCreateInput
  | CronDeleteInput
  | CronListInput
  | EnterPlanModeInput
  | EnterWorktreeInput
  | ExitPlanModeInput
  | ExitWorktreeInput
  | FileEditInput
  | FileReadInput
  | FileWriteInput
  | GlobInput
  | GrepInput
  | ListMcpResourcesInput
  | McpInput
  | MonitorInput
  | NotebookEditInput
  | OfferChromeSetupInput
  | ProjectsInput
  | ProposeGoalInput
  | ProposeSkillsInput
  | PushNotificationInput
  | ReadMcpResourceDirInput
  | ReadMcpResourceInput
  | ReadNotificationsInput
  | RefreshMcpToolsInput
  | RemoteTriggerInput
  | ReportFindingsInput
  | ScheduleWakeupInput
  | ShowOnboardingRolePickerInput
  | TaskCreateInput
  | TaskGetInput
  | TaskListInput
  | TaskStopInput
  | TaskUpdateInput
  | TodoWriteInput
  | WebFetchInput
  | WebSearchInput
  | WorkflowInput
  | ToolOutputSchemas;

/** The output of any built-in tool. */
export type ToolOutputSchemas =
  | AgentOutput
  | ArtifactOutput
  | AskUserQuestionOutput
  | BashOutput
  | CronCreateOutput
  | CronDeleteOutput
  | CronListOutput
  | EnterPlanModeOutput
  | EnterWorktreeOutput
  | ExitPlanModeOutput
  | ExitWorktreeOutput
  | FileEditOutput
  | FileReadOutput
  | FileWriteOutput
  | GlobOutput
  | GrepOutput
  | ListMcpResourcesOutput
  | McpOutput
  | MonitorOutput
  | NotebookEditOutput
  | OfferChromeSetupOutput
  | ProjectsOutput
  | ProposeGoalOutput
  | ProposeSkillsOutput
  | PushNotificationOutput
  | ReadMcpResourceDirOutput
  | ReadMcpResourceOutput
  | ReadNotificationsOutput
  | RefreshMcpToolsOutput
  | RemoteTriggerOutput
  | ReportFindingsOutput
  | ScheduleWakeupOutput
  | ShowOnboardingRolePickerOutput
  | TaskCreateOutput
  | TaskGetOutput
  | TaskListOutput
  | TaskStopOutput
  | TaskUpdateOutput
  | TodoWriteOutput
  | WebFetchOutput
  | WebSearchOutput
  | WorkflowOutput;

export {};
