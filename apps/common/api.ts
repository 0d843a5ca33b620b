export interface User {
  name: string;
  email: string;
  tenant: string;
}

export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export async function request(method: string, path: string, body?: object): Promise<Response> {
  const init =
    !body || body instanceof FormData
      ? { body }
      : { body: JSON.stringify(body), headers: { 'content-type': 'application/json' } };
  const response = await fetch(`/api${path}`, { method, ...init });
  if (response.ok) return response;
  const problem = await response.json().catch(() => null);
  throw new ApiError(response.status, problem?.error ?? 'The server is unavailable');
}

export async function api<T = void>(method: string, path: string, body?: object): Promise<T> {
  return (await request(method, path, body)).json();
}

export function fileForm(file: File): FormData {
  const form = new FormData();
  form.append('file', file);
  return form;
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));
