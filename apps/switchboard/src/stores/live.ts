import { defineStore } from 'pinia';
import { ref, watch } from 'vue';
import { bug } from '../../../common/bugs';
import { useLogin } from './login';

const RECONNECT_MS = 1000;
const LOGIN_EXPIRED = 4401;

export const useLive = defineStore('live', () => {
  const login = useLogin();
  const connected = ref(false);
  /** Rises with each event, and on connecting, so that views also catch up on what they missed. */
  const revision = ref(0);
  let socket: WebSocket | undefined;
  let retry: number | undefined;

  function connect() {
    clearTimeout(retry);
    connected.value = false;
    if (socket) {
      socket.onclose = null;
      socket.close();
      if (bug('socket-not-reopened')) return;
    }
    socket = new WebSocket(`${location.origin.replace('http', 'ws')}/api/live`);
    socket.onmessage = () => {
      connected.value = true;
      revision.value++;
    };
    socket.onclose = ({ code }) => {
      connected.value = false;
      if (code === LOGIN_EXPIRED) login.expired = true;
      else retry = window.setTimeout(connect, RECONNECT_MS);
    };
  }

  watch(() => login.generation, connect, { immediate: true });
  return { connected, revision };
});
