import { defineStore } from 'pinia';
import { ref, watch } from 'vue';
import { ApiError, api, type User } from '../../../common/api';
import { bug } from '../../../common/bugs';

const IDLE_MS = 15 * 60_000;

export const useLogin = defineStore('login', () => {
  const user = ref<User | null>(null);
  const expired = ref(false);
  /** Counts logins, since each needs a socket of its own. */
  const generation = ref(0);
  let idleTimer: number | undefined;

  function touch() {
    clearTimeout(idleTimer);
    if (bug('idle-never-expires')) return;
    idleTimer = window.setTimeout(async () => {
      await api('POST', '/logout').catch(console.warn);
      expired.value = true;
    }, IDLE_MS);
  }

  async function restore() {
    user.value ??= await api<User | null>('GET', '/me');
    return user.value !== null;
  }

  async function signIn(email: string, password: string) {
    user.value = await api<User>('POST', '/login', { email, password });
    expired.value = false;
    generation.value++;
    touch();
  }

  async function signOut() {
    await api('POST', '/logout');
    location.assign('/login');
  }

  /** A request that meets an expired login waits for the next one, then goes again. */
  async function call<T = void>(method: string, path: string, body?: object): Promise<T> {
    const sentWith = generation.value;
    touch();
    try {
      return await api<T>(method, path, body);
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 401)) throw error;
      if (sentWith === generation.value) {
        expired.value = true;
        await new Promise((resolve) => watch(generation, resolve, { once: true }));
      }
      if (bug('reply-lost-on-expiry') && method === 'POST') return undefined as T;
      return call(method, path, body);
    }
  }

  return { user, expired, generation, restore, signIn, signOut, call };
});
