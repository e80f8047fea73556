import { ClaudeSDKError } from '../../index.js';
import { messageOf, warn } from '../../common/warn.js';

type Cause = 'host_in_use' | 'host_closed' | 'host_format' | 'queue_full' | 'conversation_deleted';

export function hostError(errorClass: Cause, message: string): ClaudeSDKError {
  return Object.assign(new ClaudeSDKError(message), { errorClass });
}

/** For a failure in the background, which no caller waits for. */
export function report(error: unknown): void {
  warn('CLAUDE_SDK_HOST_ERROR', `The conversation host will try again after an error: ${messageOf(error)}`);
}
