// Stands before each tool call of one process: lets it pass, holds it for a person, or carries out their answer.
import type { CanUseTool, HookCallback, HookJSONOutput, Options, PermissionResult } from '../../index.js';
import type { PreToolUseHookInput, PreToolUseHookSpecificOutput } from '../../index.js';
import type { Claim } from './claim.js';
import { alsoForCarried, checkUpdates, grant } from './grants.js';
import type { Settings } from './settings.js';
import type { Change, State, Turn } from './state.js';
import type { ToolCall } from './types.js';

type Input = ToolCall['input'];
type Pending = NonNullable<Turn['pending']>;

const FOR_A_PERSON = ['AskUserQuestion', 'ExitPlanMode'];
const STOPPED = 'The turn was stopped, so this call was not run.';

function decide(output: Omit<PreToolUseHookSpecificOutput, 'hookEventName'>): HookJSONOutput {
  return { hookSpecificOutput: { hookEventName: 'PreToolUse', ...output } };
}

const deny = (reason: string): HookJSONOutput =>
  decide({ permissionDecision: 'deny', permissionDecisionReason: reason });

function askPerson({ state, events }: Change, pending: Pending): void {
  state.turn!.pending = pending;
  events.push({ type: 'approval', promptId: state.turn!.promptId, call: pending.call });
}

export class Gate {
  hasTakenAnswer = false;
  readonly #claim: Claim;
  readonly #settings: Settings;
  /** Whether the process should stay while a person decides, which a deferral would not let it. */
  readonly #mustStay: () => boolean;
  /** The call that this process was started to decide. */
  readonly #resumedCallId: string | undefined;
  #isOpen = false;
  #appHasHooks = false;
  #shellDir: string | undefined;
  /** By call, for when the CLI asks about one that a person has allowed. */
  readonly #allowed = new Map<string, (input: Input) => PermissionResult>();

  constructor(claim: Claim, settings: Settings, { turn }: State, mustStay: () => boolean) {
    this.#claim = claim;
    this.#settings = settings;
    this.#mustStay = mustStay;
    this.#resumedCallId = turn?.pending?.call.id;
  }

  /** A turn has begun. Any call before that, but for the resumed one, is left over from an earlier turn. */
  open(): void {
    this.#isOpen = true;
  }

  guard(options: Options): Options {
    // The CLI's own limit must not cut a wait short.
    const timeout = Math.min(Math.ceil(this.#settings.backgroundMs / 1000) + 60, 2_000_000);
    const own = { hooks: [this.#hook], onFailure: 'block' as const, timeout };
    const PreToolUse = [...(options.hooks?.PreToolUse ?? []), own];
    this.#appHasHooks = PreToolUse.length > 1;
    const permit: CanUseTool = (...request) => this.#permit(options.canUseTool, ...request);
    // A warning that allowed tools pass this callback by is of use only to an app that has one.
    const canUseTool = Object.assign(permit, { isFallback: !options.canUseTool });
    return { ...options, hooks: { ...options.hooks, PreToolUse }, canUseTool };
  }

  /** The CLI has deferred this call. Of parallel ones it picks one, and tells the model to make the others again. */
  park(change: Change, call: ToolCall): void {
    const turn = change.state.turn!;
    if (turn.pending?.call.id !== call.id) askPerson(change, { call, shellDir: this.#shellDir });
    turn.isParked = true;
  }

  readonly #hook: HookCallback = async (given, _, { signal }) => {
    const { tool_use_id: id, tool_name: name, tool_input, agent_id, cwd } = given as PreToolUseHookInput;
    if (id === this.#resumedCallId) {
      this.open();
      return (await this.#carryOut(id, cwd)) ?? deny(STOPPED);
    }
    if (!this.#isOpen) return deny(STOPPED);
    // This throws, and so blocks the call, if another host has taken the conversation over.
    await this.#claim.state();
    const call = { id, name, input: tool_input as Input };
    if (!FOR_A_PERSON.includes(name) && !(await this.#settings.needsApproval(call, this.#claim.id)))
      return {};
    if (agent_id) {
      return deny(
        "This call needs a person's approval, which a subagent cannot ask for. It was not run. " +
          'Report what you need, so that the main agent can make the call.',
      );
    }
    this.#shellDir = cwd;
    const decision = this.#mustStay() ? await this.#hold(call, cwd, signal) : undefined;
    return decision ?? decide({ permissionDecision: 'defer' });
  };

  /** Waits for the answer with the process alive. Gives nothing if that need not, or cannot, go on. */
  async #hold(call: ToolCall, shellDir: string, signal: AbortSignal): Promise<HookJSONOutput | undefined> {
    const { changed } = this.#claim;
    const refusal = await this.#claim.update((change) => {
      if (!change.state.turn) return STOPPED;
      if (change.state.turn.pending)
        return 'Another call is waiting for approval. Make this one again after it.';
      askPerson(change, { call, shellDir });
    });
    if (refusal) return deny(refusal);
    const deadline = performance.now() + this.#settings.backgroundMs;
    while (!signal.aborted && this.#mustStay() && performance.now() < deadline) {
      const next = changed.next();
      const decision = await this.#carryOut(call.id, shellDir);
      if (decision) return decision;
      await changed.wait(next, deadline);
    }
    return undefined;
  }

  /** Takes the answer out of the store, for good, and only then acts on it. Gives nothing if there is none yet. */
  async #carryOut(callId: string, cwd: string): Promise<HookJSONOutput | undefined> {
    const taken = await this.#claim.update(({ state }) => {
      const { turn } = state;
      if (turn?.pending?.call.id !== callId || turn.mustStop) return STOPPED;
      const { pending } = turn;
      if (!pending.answer) return undefined;
      delete turn.pending;
      delete turn.isParked;
      if (pending.answer.behavior === 'allow')
        grant((state.grants ??= {}), pending.answer.updatedPermissions ?? []);
      return pending as Pending & { answer: PermissionResult };
    });
    if (typeof taken !== 'object') return taken && deny(taken);

    this.hasTakenAnswer = true;
    const { call, answer, shellDir = cwd } = taken;
    if (answer.behavior === 'deny') return deny(answer.message);
    const move = moveTo(call.name, shellDir, cwd);
    this.#allowed.set(callId, (input) => {
      const updatedInput = answer.updatedInput ?? input;
      return { ...answer, updatedInput: move?.(updatedInput) ?? updatedInput };
    });
    // `ask` leads to `canUseTool`. Only that can change permissions, or add to what another hook makes of the input.
    const movesLater = move !== undefined && this.#appHasHooks;
    const asks = movesLater || Boolean(answer.updatedPermissions?.length);
    const updatedInput = move && !movesLater ? move(answer.updatedInput ?? call.input) : answer.updatedInput;
    return decide({ permissionDecision: asks ? 'ask' : 'allow', updatedInput });
  }

  async #permit(own: CanUseTool | undefined, ...request: Parameters<CanUseTool>): ReturnType<CanUseTool> {
    const [name, input, { toolUseID }] = request;
    const allow = this.#allowed.get(toolUseID);
    if (allow) return alsoForCarried(allow(input));
    if (!own)
      return { behavior: 'deny', message: `Permission to use ${name} in this way has not been granted.` };
    const result = await own(...request);
    const updates = result?.behavior === 'allow' && result.updatedPermissions;
    if (updates) {
      checkUpdates(updates);
      await this.#claim.update(({ state }) => grant((state.grants ??= {}), updates));
    }
    return result && alsoForCarried(result);
  }
}

/** A new process starts its shell in `cwd`, and a command must run where the shell was when it was approved. */
function moveTo(tool: string, shellDir: string, cwd: string): ((input: Input) => Input) | undefined {
  if (shellDir === cwd) return undefined;
  if (tool === 'PowerShell') throw new Error(`The shell is no longer in ${shellDir}. Make the call again.`);
  if (tool !== 'Bash') return undefined;
  const cd = `cd '${shellDir.replaceAll("'", "'\\''")}' || exit`;
  return (input) => ({ ...input, command: `${cd}\n${input.command}` });
}
