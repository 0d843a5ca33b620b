import { useState } from 'react';
import initial from './books.json';
import styles from './shelf.module.css';

export default function Shelf() {
  const [books, setBooks] = useState(initial);
  /** @param {{ title: string, read?: boolean }} book */
  const toggle = (book) => setBooks(books.map((other) => (other === book ? { ...book, read: !book.read } : other)));
  return (
    <form action={(form) => setBooks([...books, { title: form.get('title') }])}>
      <input name="title" placeholder="New book" />
      {books.map((book) => (
        <label key={book.title} className={book.read ? styles.read : ''}>
          <input type="checkbox" checked={!!book.read} onChange={() => toggle(book)} /> {book.title}
        </label>
      ))}
      <p>{books.filter((book) => !book.read).length} to read</p>
    </form>
  );
}
