import Link from 'next/link';
import './style.css';

export const metadata = { title: { template: '%s | Help desk', default: 'Help desk' } };

/** @param {{ children: import('react').ReactNode }} props */
export default function Layout({ children }) {
  return (
    <html lang="en">
      <body>
        <header>
          <Link href="/">All tickets</Link>
          <Link href="/new">New ticket</Link>
        </header>
        <main>{children}</main>
      </body>
    </html>
  );
}
