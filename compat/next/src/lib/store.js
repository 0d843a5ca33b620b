/** @typedef {{ id: number, title: string, priority: string, closed: boolean, comments: string[] }} Ticket */

// Each route has its own copy of this module, so the data lives on the global object.
/** @type {Ticket[]} */
export const tickets = (globalThis.tickets ??= ['Printer jams', 'VPN drops', 'Badge expired', 'Desk wobbles'].map(
  (title, index) => ({ id: index + 1, title, priority: index % 2 ? 'High' : 'Low', closed: false, comments: [] }),
));

/** @param {number | string} id */
export const findTicket = (id) => tickets.find((ticket) => ticket.id === Number(id));

/** Stands for a slow database, so that the server streams. */
export const latency = () => new Promise((resolve) => setTimeout(resolve, 150));
