import { cookies } from 'next/headers';
import Form from 'next/form';
import Link from 'next/link';
import { redirect } from 'next/navigation';
import { Suspense } from 'react';
import { latency, tickets } from '../lib/store.js';

/** @param {{ query: string }} props */
async function Tickets({ query }) {
  await latency();
  return (
    <table aria-label="Tickets">
      <tbody>
        {tickets
          .filter(({ title }) => title.includes(query))
          .map(({ id, title, priority, closed }) => (
            <tr key={id}>
              <td>
                <Link href={`/tickets/${id}`}>{title}</Link>
              </td>
              <td>{priority}</td>
              <td>{closed ? 'Closed' : 'Open'}</td>
            </tr>
          ))}
      </tbody>
    </table>
  );
}

/** @param {{ searchParams: Promise<{ q?: string }> }} props */
export default async function Page({ searchParams }) {
  const agent = (await cookies()).get('agent')?.value ?? redirect('/login');
  const { q = '' } = await searchParams;
  return (
    <>
      <h1>Queue of {agent}</h1>
      <Form action="/">
        <input name="q" type="search" aria-label="Search" defaultValue={q} />
      </Form>
      <Suspense key={q} fallback={<p>Loading tickets</p>}>
        <Tickets query={q} />
      </Suspense>
    </>
  );
}
