import { useEffect, useRef } from 'react';
import { money, type Order } from '../model';

const WIDTH = 640;
const HEIGHT = 200;
const MARGIN = 24;

function draw(context: CanvasRenderingContext2D, orders: Order[]) {
  const slot = WIDTH / orders.length;
  const highest = Math.max(...orders.map((order) => order.total));
  context.clearRect(0, 0, WIDTH, HEIGHT);
  context.font = '13px sans-serif';
  context.textAlign = 'center';
  orders.forEach(({ id, total }, index) => {
    const height = ((HEIGHT - 2 * MARGIN) * total) / highest;
    const top = HEIGHT - MARGIN - height;
    const middle = (index + 0.5) * slot;
    context.fillStyle = '#c2410c';
    context.fillRect(middle - slot / 4, top, slot / 2, height);
    context.fillStyle = '#1c1917';
    context.fillText(money(total), middle, top - 6);
    context.fillText(`#${id}`, middle, HEIGHT - 6);
  });
}

export function SalesChart({ orders }: { orders: Order[] }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const context = canvas.current?.getContext('2d');
    if (context) draw(context, orders);
  }, [orders]);
  return <canvas ref={canvas} width={WIDTH} height={HEIGHT} role="img" aria-label="Sales by order" />;
}
