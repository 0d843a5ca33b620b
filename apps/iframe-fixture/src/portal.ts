import { api, type User } from '../../common/api';
import { bug } from '../../common/bugs';
import { byId, onSubmit, showProblem } from './dom';
import { PAYMENT_ORIGIN, listen, send } from './messages';

interface Invoice {
  number: string;
  amount: string;
  paidWith: string;
}

const payment = byId<HTMLIFrameElement>('payment');
let shown: Invoice | undefined;

function showInvoice(invoice: Invoice) {
  shown = invoice;
  const state = invoice.paidWith ? `paid with the card ending ${invoice.paidWith}` : 'unpaid';
  byId('invoice').textContent = `${invoice.number} is ${state}`;
  payment.hidden = Boolean(invoice.paidWith);
  return invoice;
}

async function openPortal() {
  byId('login').hidden = true;
  byId('portal').hidden = false;
  const loading = api<Invoice>('GET', '/invoice').then(showInvoice);
  listen(PAYMENT_ORIGIN, async (message) => {
    if (message.type === 'ready') {
      const invoice = bug('frame-before-invoice') ? shown : await loading;
      if (invoice) send(payment.contentWindow, PAYMENT_ORIGIN, { type: 'charge', amount: invoice.amount });
    } else if (message.type === 'paid') {
      api<Invoice>('POST', '/invoice/payment', { last4: message.last4 }).then(showInvoice, showProblem);
    }
  });
  payment.src = `${PAYMENT_ORIGIN}/payment.html`;
  byId<HTMLIFrameElement>('notes').src = '/notes.html';
  await loading;
}

onSubmit('login', async (fields) => {
  await api('POST', '/login', fields);
  await openPortal();
});

api<User | null>('GET', '/me')
  .then((user) => {
    if (user) return openPortal();
    byId('login').hidden = false;
  })
  .catch(showProblem);
