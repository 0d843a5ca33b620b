import { useState } from 'react';
import { CheckoutDialog } from '../components/CheckoutDialog';
import { Field } from '../components/Field';
import { submitted } from '../hooks';
import { money, type Order } from '../model';
import type { CartControls } from '../useCart';

export function CartPage({ cart }: { cart: CartControls }) {
  const [checkingOut, setCheckingOut] = useState(false);
  const [order, setOrder] = useState<Order>();
  if (!cart.contents) return null;
  const { lines, discount, total } = cart.contents;

  async function placeOrder(fields: object) {
    setOrder(await cart.checkOut(fields));
    setCheckingOut(false);
  }

  return (
    <>
      <h1>Your cart</h1>
      {order && (
        <p role="status" className="rounded-md bg-green-100 p-3">
          Order #{order.id} placed for {money(order.total)}
        </p>
      )}
      {lines.length === 0 ? (
        <p>Your cart is empty</p>
      ) : (
        <fieldset disabled={cart.busy} className="card space-y-4">
          <table aria-label="Items" className="w-full">
            <thead>
              <tr>
                <th>Product</th>
                <th>Price</th>
                <th>Quantity</th>
                <th>Actions</th>
              </tr>
            </thead>
            <tbody>
              {lines.map(({ id, name, price, quantity }) => (
                <tr key={id}>
                  <td>{name}</td>
                  <td>{money(price)}</td>
                  <td>{quantity}</td>
                  <td className="space-x-2">
                    <button
                      className="button"
                      aria-label="One more"
                      onClick={() => cart.setQuantity(id, quantity + 1)}
                    >
                      +
                    </button>
                    <button className="button" onClick={() => cart.setQuantity(id, 0)}>
                      Remove
                    </button>
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
          <form className="flex items-end gap-2" onSubmit={submitted(cart.applyCoupon)}>
            <Field label="Coupon" name="code" required />
            <button className="button">Apply</button>
          </form>
          {discount > 0 && <p>Discount: {money(discount)}</p>}
          <p className="text-lg font-bold">Total: {money(total)}</p>
          <button className="button" onClick={() => setCheckingOut(true)}>
            Check out
          </button>
        </fieldset>
      )}
      <CheckoutDialog open={checkingOut} onOpenChange={setCheckingOut} placeOrder={placeOrder} />
    </>
  );
}
