import { notFound } from 'next/navigation';
import { closeTicket } from '../../../lib/actions.js';
import { findTicket, latency } from '../../../lib/store.js';
import Comments from './comments.jsx';

/** @typedef {{ params: Promise<{ id: string }> }} Props */

/** @param {Props} props */
export async function generateMetadata({ params }) {
  return { title: findTicket((await params).id)?.title };
}

/** @param {Props} props */
export default async function Page({ params }) {
  await latency();
  const { id, title, closed, comments } = findTicket((await params).id) ?? notFound();
  return (
    <>
      <h1>{title}</h1>
      <Comments id={id} comments={comments} />
      <form action={closeTicket.bind(null, id)}>
        <button disabled={closed}>Close ticket</button>
      </form>
    </>
  );
}
