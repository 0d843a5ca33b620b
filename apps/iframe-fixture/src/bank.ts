import { onSubmit } from './dom';
import { PAYMENT_ORIGIN, send } from './messages';

const TEST_CODE = '314159';

onSubmit('challenge', ({ code }) => {
  if (code !== TEST_CODE) throw new Error('Wrong code');
  send(parent, PAYMENT_ORIGIN, { type: 'confirmed' });
});
