import * as Checkbox from '@radix-ui/react-checkbox';
import * as Radio from '@radix-ui/react-radio-group';
import { useState } from 'react';
import { bug } from '../../../common/bugs';
import { submitted, useAction, useResource } from '../hooks';
import { money } from '../model';
import { Field } from './Field';
import { Problem } from './Problem';

const SPEEDS = { standard: 'Standard', express: 'Express' };

export function CheckoutForm({ placeOrder }: { placeOrder(fields: object): Promise<void> }) {
  const [postcode, setPostcode] = useState('');
  const [speed, setSpeed] = useState('standard');
  const [agreed, setAgreed] = useState(false);
  const quote = useResource<{ cost: number | null }>(
    `/shipping?${new URLSearchParams({ speed, postcode })}`,
    bug('stale-shipping-quote'),
  );
  const { busy, error, run } = useAction();
  return (
    <form
      className="grid gap-3"
      onSubmit={submitted((fields) => run(() => placeOrder({ ...fields, speed })))}
    >
      <Problem message={error || quote.error} />
      <Field label="Recipient" name="recipient" required />
      <Field
        label="Postcode"
        name="postcode"
        value={postcode}
        onChange={(event) => setPostcode(event.target.value)}
      />
      <Radio.Root aria-label="Delivery" value={speed} onValueChange={setSpeed} className="flex gap-5">
        {Object.entries(SPEEDS).map(([value, label]) => (
          <label key={value} className="flex items-center gap-2">
            <Radio.Item
              value={value}
              className="size-4 rounded-full border data-[state=checked]:bg-orange-700"
            />
            {label}
          </label>
        ))}
      </Radio.Root>
      <p>{quote.data?.cost ? `Shipping: ${money(quote.data.cost)}` : 'Enter a postcode for a quote'}</p>
      <label className="flex items-center gap-2">
        <Checkbox.Root
          checked={agreed}
          onCheckedChange={(state) => setAgreed(state === true)}
          className="size-4 rounded border data-[state=checked]:bg-orange-700"
        />
        I accept the terms
      </label>
      <button className="button" disabled={busy || !agreed}>
        Place order
      </button>
    </form>
  );
}
