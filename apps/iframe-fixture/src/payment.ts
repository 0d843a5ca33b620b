import { bug } from '../../common/bugs';
import { byId, onSubmit } from './dom';
import { PAYMENT_ORIGIN, PORTAL_ORIGIN, listen, send } from './messages';

let last4 = '';

function passesLuhn(digits: string) {
  const weighted = [...digits].reverse().map((digit, index) => Number(digit) * (index % 2 ? 2 : 1));
  return weighted.reduce((sum, value) => sum + (value > 9 ? value - 9 : value), 0) % 10 === 0;
}

onSubmit('card', (fields) => {
  const digits = String(fields.number).replaceAll(' ', '');
  if (!/^\d{16}$/.test(digits) || !(bug('card-not-checked') || passesLuhn(digits)))
    throw new Error('That card number is not valid');
  last4 = digits.slice(-4);
  byId('card').hidden = true;
  document.body.append(
    Object.assign(document.createElement('iframe'), {
      title: 'Bank',
      src: `${PORTAL_ORIGIN}/bank.html`,
      height: '220',
    }),
  );
});

listen(PORTAL_ORIGIN, (message) => {
  if (message.type === 'charge') {
    byId('amount').textContent = `Amount due: ${message.amount}`;
    byId('card').hidden = false;
  } else if (message.type === 'confirmed') {
    send(parent, bug('wrong-target-origin') ? PAYMENT_ORIGIN : PORTAL_ORIGIN, { type: 'paid', last4 });
  }
});
send(parent, PORTAL_ORIGIN, { type: 'ready' });
