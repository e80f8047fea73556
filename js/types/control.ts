/** The body of a request to the CLI. */
export type Payload = { subtype: string; [field: string]: unknown };

/** The CLI's answer to a request. */
export interface Answer<Body = Record<string, unknown> | undefined> {
  subtype: 'success';
  request_id: string;
  response: Body;
}
