'use client';
import { useOptimistic } from 'react';
import { addComment } from '../../../lib/actions.js';

/** @param {{ id: number, comments: string[] }} props */
export default function Comments({ id, comments }) {
  const [shown, show] = useOptimistic(comments, (list, text) => [...list, `${text} (sending)`]);

  /** @param {FormData} form */
  async function send(form) {
    show(form.get('text'));
    await addComment(id, String(form.get('text')));
  }

  return (
    <form action={send}>
      <ul>
        {shown.map((text, index) => (
          <li key={index}>{text}</li>
        ))}
      </ul>
      <textarea name="text" aria-label="Comment" />
      <button>Send</button>
    </form>
  );
}
