import { test, expect } from '@playwright/test';

test('test', async ({ page }) => {
  await page.goto('http://localhost:3000/login');
  await page.getByRole('textbox', { name: 'Email' }).click();
  await page.getByRole('textbox', { name: 'Email' }).fill('ada@acme.test');
  await page.getByRole('textbox', { name: 'Email' }).press('Tab');
  await page.getByRole('textbox', { name: 'Password' }).fill('correct-horse');
  await page.getByRole('textbox', { name: 'Password' }).press('Enter');
  await page.getByRole('link', { name: 'Projects' }).click();
  await page.getByRole('link', { name: 'Website relaunch' }).click();
  await page.getByRole('tab', { name: 'Files' }).click();
  await page.locator('input[type="file"]').setInputFiles('apps/altitude/journeys/files/brief.txt');
  await expect(page.getByRole('link', { name: 'brief.txt' })).toBeVisible();
  await page.getByRole('tab', { name: 'Tasks' }).click();
  await page.getByRole('checkbox', { name: 'Write the copy' }).click();
  await page.waitForTimeout(1000);
  await expect(page.getByText('of 3 tasks done')).toContainText('2 of 3 tasks done');
});
