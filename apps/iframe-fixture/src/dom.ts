import { messageOf } from '../../common/api';

export const byId = <T extends HTMLElement = HTMLElement>(id: string) => document.getElementById(id) as T;

export function showProblem(error: unknown) {
  byId('problem').textContent = messageOf(error);
}

/** Handles a form, with its button disabled until the handler ends. */
export function onSubmit(id: string, handle: (fields: Record<string, FormDataEntryValue>) => unknown) {
  const form = byId<HTMLFormElement>(id);
  const button = form.querySelector('button')!;
  form.addEventListener('submit', async (event) => {
    event.preventDefault();
    showProblem('');
    button.disabled = true;
    try {
      await handle(Object.fromEntries(new FormData(form)));
      form.reset();
    } catch (error) {
      showProblem(error);
    } finally {
      button.disabled = false;
    }
  });
}
