import { useEffect, useState, type SyntheticEvent } from 'react';
import { api, messageOf } from '../../common/api';

/** Loads `path`. An answer for an earlier path is dropped, unless `acceptStale` is set. */
export function useResource<T>(path: string, acceptStale = false) {
  const [data, set] = useState<T>();
  const [error, setError] = useState('');
  useEffect(() => {
    let current = true;
    api<T>('GET', path).then(
      (answer) => {
        if (!current && !acceptStale) return;
        set(answer);
        setError('');
      },
      (problem) => current && setError(messageOf(problem)),
    );
    return () => {
      current = false;
    };
  }, [path, acceptStale]);
  return { data, error, set };
}

/** Tracks a write, so that its controls can be disabled while it runs. */
export function useAction() {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState('');

  async function run(action: () => Promise<unknown>) {
    setBusy(true);
    setError('');
    try {
      await action();
    } catch (problem) {
      setError(messageOf(problem));
    } finally {
      setBusy(false);
    }
  }

  return { busy, error, run };
}

export function submitted(handle: (fields: object) => void) {
  return (event: SyntheticEvent<HTMLFormElement>) => {
    event.preventDefault();
    handle(Object.fromEntries(new FormData(event.currentTarget)));
  };
}
