/** One server plays both sites, under two host names. */
export const PORTAL_ORIGIN = `http://127.0.0.1:${location.port}`;
export const PAYMENT_ORIGIN = `http://localhost:${location.port}`;

type Message =
  | { type: 'ready' }
  | { type: 'charge'; amount: string }
  | { type: 'confirmed' }
  | { type: 'paid'; last4: string };

export function send(target: Window | null, origin: string, message: Message) {
  target?.postMessage(message, origin);
}

export function listen(origin: string, handle: (message: Message) => void) {
  window.addEventListener('message', (event) => {
    if (event.origin === origin) handle(event.data);
  });
}
