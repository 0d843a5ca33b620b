import { requiredText } from '../input.mjs';

const seed = () => ({
  invoice: { number: 'INV-204', amount: '$240.00', paidWith: '' },
  notes: ['Sent by post'],
});

/** @type {import('../types.js').Routes<ReturnType<typeof seed>>} */
const routes = {
  'GET /api/invoice': ({ data }) => ({ json: data.invoice }),
  'POST /api/invoice/payment': ({ data, body }) => ({
    json: Object.assign(data.invoice, { paidWith: requiredText(body.last4, 'A card') }),
  }),
  'GET /api/notes': ({ data }) => ({ json: data.notes }),
  'POST /api/notes': ({ data, body, bug }) => {
    const notes = [...data.notes, requiredText(body.text, 'A note')];
    if (!bug('note-not-saved')) data.notes = notes;
    return { status: 201, json: notes };
  },
};

export default { seed, routes };
