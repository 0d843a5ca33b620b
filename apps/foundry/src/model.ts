export interface Product {
  id: string;
  name: string;
  price: number;
  listed: boolean;
}

export interface Cart {
  lines: (Product & { quantity: number })[];
  discount: number;
  total: number;
}

export interface Order {
  id: number;
  recipient: string;
  total: number;
}

export const money = (cents: number) =>
  (cents / 100).toLocaleString('en-US', { style: 'currency', currency: 'USD' });
