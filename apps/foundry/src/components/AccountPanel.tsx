import { api } from '../../../common/api';
import { submitted, useAction, useResource } from '../hooks';
import { Field } from './Field';
import { Problem } from './Problem';

interface Account {
  company: string;
}

export function AccountPanel() {
  const account = useResource<Account>('/account');
  const { busy, error, run } = useAction();
  if (!account.data) return <Problem message={account.error} />;
  const save = (fields: object) =>
    run(async () => account.set(await api<Account>('PATCH', '/account', fields)));
  return (
    <form className="grid max-w-sm gap-3" onSubmit={submitted(save)}>
      <Problem message={error} />
      <p>Trading as {account.data.company}</p>
      <Field label="Company" name="company" defaultValue={account.data.company} required />
      <button className="button" disabled={busy}>
        Save
      </button>
    </form>
  );
}
