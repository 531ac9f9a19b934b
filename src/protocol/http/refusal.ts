/** A request that is turned away before anything runs. */
export class Refusal extends Error {
  constructor(readonly status: number, message: string, private headers?: Record<string, string>) {
    super(message);
  }

  toResponse(): Response {
    return Response.json({ error: this.message }, { status: this.status, headers: this.headers });
  }
}

export function tooMany(message: string, seconds: number): Refusal {
  return new Refusal(429, `${message}. Try again in ${seconds} s`, { "Retry-After": String(seconds) });
}
