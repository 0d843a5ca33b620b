import { test, expect } from '@playwright/test';

test('test', async ({ page }) => {
  await page.goto('http://localhost:3000/login');
  await page.getByRole('textbox', { name: 'Email' }).click();
  await page.getByRole('textbox', { name: 'Email' }).fill('ada@acme.test');
  await page.getByRole('textbox', { name: 'Email' }).press('Tab');
  await page.getByRole('textbox', { name: 'Password' }).fill('correct-horse');
  await page.getByRole('textbox', { name: 'Password' }).press('Enter');
  await page.getByRole('link', { name: 'Projects' }).click();
  await page.getByRole('button', { name: 'Edit' }).nth(2).click();
  await expect(page.getByRole('spinbutton', { name: 'Budget' })).toHaveValue('30000');
  await page.getByRole('spinbutton', { name: 'Budget' }).click();
  await page.getByRole('spinbutton', { name: 'Budget' }).press('ControlOrMeta+a');
  await page.getByRole('spinbutton', { name: 'Budget' }).fill('32500');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('cell', { name: '$32,500' })).toBeVisible();
  const downloadPromise = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export CSV' }).click();
  const download = await downloadPromise;
  expect(download.suggestedFilename()).toBe('projects.csv');
});
