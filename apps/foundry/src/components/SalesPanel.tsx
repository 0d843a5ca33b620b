import { useResource } from '../hooks';
import { money, type Order } from '../model';
import { Problem } from './Problem';
import { SalesChart } from './SalesChart';

export function SalesPanel() {
  const { data: orders, error } = useResource<Order[]>('/orders');
  if (!orders) return <Problem message={error} />;
  return (
    <>
      <p className="font-semibold">Revenue: {money(orders.reduce((sum, order) => sum + order.total, 0))}</p>
      <SalesChart orders={orders} />
      <table aria-label="Orders" className="w-full">
        <thead>
          <tr>
            <th>Order</th>
            <th>Recipient</th>
            <th>Total</th>
          </tr>
        </thead>
        <tbody>
          {orders.map((order) => (
            <tr key={order.id}>
              <td>#{order.id}</td>
              <td>{order.recipient}</td>
              <td>{money(order.total)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
