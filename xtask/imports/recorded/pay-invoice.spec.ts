import { test, expect } from '@playwright/test';

test('test', async ({ page }) => {
  await page.goto('http://localhost:3000/');
  await page.getByRole('textbox', { name: 'Email' }).click();
  await page.getByRole('textbox', { name: 'Email' }).fill('ada@acme.test');
  await page.getByRole('textbox', { name: 'Email' }).press('Tab');
  await page.getByRole('textbox', { name: 'Password' }).fill('correct-horse');
  await page.getByRole('textbox', { name: 'Password' }).press('Enter');
  await page.locator('iframe[title="Payment"]').contentFrame().getByRole('textbox', { name: 'Card number' }).click();
  await page.locator('iframe[title="Payment"]').contentFrame().getByRole('textbox', { name: 'Card number' }).fill('4242 4242 4242 4242');
  await page.locator('iframe[title="Payment"]').contentFrame().getByRole('button', { name: 'Pay' }).click();
  await page.frameLocator().getByRole('textbox', { name: 'One-time code' }).fill('314159');
  await page.locator('iframe[title="Payment"]').contentFrame().locator('iframe[title="Bank"]').contentFrame().getByRole('button', { name: 'Confirm' }).click();
  await expect(page.locator('#invoice')).toContainText('INV-204 is paid with the card ending 4242');
});
