import { test, expect } from '@playwright/test';

test('test', async ({ page }) => {
  await page.goto('http://localhost:3000/login');
  await page.getByRole('textbox', { name: 'Email' }).click();
  await page.getByRole('textbox', { name: 'Email' }).fill('ada@acme.test');
  await page.getByRole('textbox', { name: 'Email' }).press('Tab');
  await page.getByRole('textbox', { name: 'Password' }).fill('correct-horse');
  await page.getByRole('textbox', { name: 'Password' }).press('Enter');
  await page.getByRole('link', { name: 'Request for a bulk discount' }).click();
  await page.locator('div').filter({ hasText: /^Nobody$/ }).nth(4).click();
  await page.getByRole('option', { name: 'Ben Lindqvist' }).click();
  await page.getByRole('link', { name: 'Inbox' }).click();
  await expect(page.getByRole('row', { name: 'Request for a bulk discount' })).toContainText('Ben Lindqvist');
});
