'use client';
import { useActionState } from 'react';
import { createTicket } from '../../lib/actions.js';

export default function Page() {
  const [state, action, pending] = useActionState(createTicket, {});
  return (
    <form action={action}>
      <label>
        Title <input name="title" />
      </label>
      <label htmlFor="priority">Priority</label>
      <select id="priority" name="priority">
        <option>Low</option>
        <option>High</option>
      </select>
      <button disabled={pending}>Create</button>
      {state.error && <p role="alert">{state.error}</p>}
    </form>
  );
}
