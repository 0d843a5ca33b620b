import * as Dialog from '@radix-ui/react-dialog';
import { CheckoutForm } from './CheckoutForm';

interface Props {
  open: boolean;
  onOpenChange(open: boolean): void;
  placeOrder(fields: object): Promise<void>;
}

export function CheckoutDialog({ placeOrder, ...state }: Props) {
  return (
    <Dialog.Root {...state}>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 bg-black/40" />
        <Dialog.Content className="card fixed top-1/2 left-1/2 w-96 -translate-1/2 space-y-3">
          <Dialog.Title className="text-lg font-bold">Checkout</Dialog.Title>
          <Dialog.Description>We invoice on delivery.</Dialog.Description>
          <CheckoutForm placeOrder={placeOrder} />
          <Dialog.Close className="text-sm underline">Back to the cart</Dialog.Close>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
