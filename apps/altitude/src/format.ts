const dollars = new Intl.NumberFormat('en-US', {
  style: 'currency',
  currency: 'USD',
  maximumFractionDigits: 0,
});
const days = new Intl.DateTimeFormat('en-US', { dateStyle: 'medium', timeZone: 'UTC' });

export const formatMoney = (amount: number) => dollars.format(amount);
export const formatDay = (day: string) => (day ? days.format(new Date(day)) : 'No date');
