export interface User {
  name: string;
  email: string;
  tenant: string;
}

/** One signed-in API request. `data` is the caller's tenant's. */
export interface Call<Data> {
  data: Data;
  user: User;
  params: Record<string, string>;
  query: URLSearchParams;
  body: Record<string, unknown>;
  bug(name: string): boolean;
  /** Sends an event to every socket of the tenant. */
  publish(event: object): void;
  /** Ends every login of the caller. */
  revokeLogins(): void;
}

export interface Reply {
  status?: number;
  json?: unknown;
  text?: string;
  headers?: Record<string, string>;
}

/** Keys are a method and a path, such as `GET /api/tasks/:id`. */
export type Routes<Data> = Record<string, (call: Call<Data>) => Reply>;

export interface App<Data> {
  seed(): Data;
  routes: Routes<Data>;
  loginMinutes?: number;
}
