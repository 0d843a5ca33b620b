'use server';
import { revalidatePath } from 'next/cache';
import { cookies } from 'next/headers';
import { redirect } from 'next/navigation';
import { findTicket, latency, tickets } from './store.js';

/** @param {FormData} form */
export async function signIn(form) {
  (await cookies()).set('agent', String(form.get('name')), { httpOnly: true, sameSite: 'lax' });
  redirect('/');
}

/**
 * @param {unknown} _previous
 * @param {FormData} form
 */
export async function createTicket(_previous, form) {
  const title = String(form.get('title'));
  if (title.length < 5) return { error: 'The title is too short' };
  const id = tickets.length + 1;
  tickets.push({ id, title, priority: String(form.get('priority')), closed: false, comments: [] });
  redirect(`/tickets/${id}`);
}

/**
 * @param {number} id
 * @param {string} text
 */
export async function addComment(id, text) {
  await latency();
  if (!text.includes('password')) findTicket(id).comments.push(text);
  revalidatePath(`/tickets/${id}`);
}

/** @param {number} id */
export async function closeTicket(id) {
  findTicket(id).closed = true;
  revalidatePath('/', 'layout');
}
