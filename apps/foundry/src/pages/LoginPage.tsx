import { api, type User } from '../../../common/api';
import { Field } from '../components/Field';
import { Problem } from '../components/Problem';
import { submitted, useAction } from '../hooks';

export function LoginPage({ onSignedIn }: { onSignedIn(user: User): void }) {
  const { busy, error, run } = useAction();
  const signIn = (fields: object) => run(async () => onSignedIn(await api<User>('POST', '/login', fields)));
  return (
    <form className="card mx-auto mt-24 grid max-w-sm gap-4" onSubmit={submitted(signIn)}>
      <h1>Foundry</h1>
      <Problem message={error} />
      <Field label="Email" name="email" type="email" required />
      <Field label="Password" name="password" type="password" required />
      <button className="button" disabled={busy}>
        Sign in
      </button>
    </form>
  );
}
