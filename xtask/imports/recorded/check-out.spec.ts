import { test, expect } from '@playwright/test';

test('test', async ({ page }) => {
  await page.goto('http://localhost:3000/');
  await page.getByRole('textbox', { name: 'Email' }).click();
  await page.getByRole('textbox', { name: 'Email' }).fill('ada@acme.test');
  await page.getByRole('textbox', { name: 'Email' }).press('Tab');
  await page.getByRole('textbox', { name: 'Password' }).fill('correct-horse');
  await page.getByRole('textbox', { name: 'Password' }).press('Enter');
  await page.getByRole('listitem').filter({ hasText: 'Bench anvil$120.00Add to cart' }).getByRole('button').click();
  await page.getByRole('listitem').filter({ hasText: 'Wolf jaw tongs$34.50Add to' }).getByRole('button').click();
  await page.getByRole('link', { name: 'Cart (2)' }).click();
  await page.getByRole('row', { name: 'Wolf jaw tongs $34.50 1 One' }).getByLabel('One more').click();
  await expect(page.locator('#root')).toContainText('Total: $189.00');
  await page.getByRole('button', { name: 'Check out' }).click();
  await page.getByRole('textbox', { name: 'Recipient' }).fill('Lena Fischer');
  await page.getByRole('textbox', { name: 'Postcode' }).fill('10115');
  await page.getByRole('radio', { name: 'Express' }).click();
  await page.getByRole('checkbox', { name: 'I accept the terms' }).click();
  await page.getByRole('button', { name: 'Place order' }).click();
  await expect(page.getByText('Order #1004 placed')).toBeVisible();
});
