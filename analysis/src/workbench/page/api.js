// Talks to the server; server.rs has the other end.

const TOKEN = new URLSearchParams(location.search).get("token");

/**
 * @param {string} path
 * @param {Record<string, string | number>} [query]
 * @returns {string}
 */
export function urlOf(path, query) {
  return `${path}?${new URLSearchParams({ ...query, token: TOKEN })}`;
}

/**
 * @param {string} path
 * @param {unknown} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<Response>} A refusal is thrown, with its `status`.
 */
async function post(path, body, signal) {
  const response = await fetch(urlOf(path), { method: "POST", body: JSON.stringify(body), signal });
  if (!response.ok) throw Object.assign(new Error(await response.text()), { status: response.status });
  return response;
}

/**
 * @param {string} path
 * @param {unknown} [body]
 * @returns {Promise<any>}
 */
export async function call(path, body = null) {
  return (await post(path, body)).json();
}

/**
 * Starts a job, and gives each of its messages to the handler of its kind. It never rejects: what goes wrong is a
 * message of the kind `failure`.
 * @param {string} path
 * @param {unknown} body
 * @param {AbortSignal} signal cancels the job in the server too
 * @param {Record<string, (content: any) => void>} handlers
 */
export async function job(path, body, signal, handlers) {
  const fail = (message) => signal.aborted || handlers.failure({ failure: { message }, imports: {} });
  try {
    const reader = (await post(path, body, signal)).body.pipeThrough(new TextDecoderStream()).getReader();
    for (let read, rest = ""; !(read = await reader.read()).done; ) {
      const lines = read.value.split("\n");
      lines[0] = rest + lines[0];
      rest = lines.pop();
      for (const [kind, content] of lines.map((line) => JSON.parse(line))) {
        if (signal.aborted) return;
        handlers[kind]?.(content);
        if (kind === "done" || kind === "failure") return;
      }
    }
    fail("this request met a bug in loopsim itself; the server’s terminal says more");
  } catch (error) {
    fail(error.message);
  }
}
